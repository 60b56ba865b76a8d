{{ config(materialized='partitioned_table', meta={'partition_key': ['commodity', 'date']}) }}

-- Each of the 15 previous contract years contributes one value: its last settle as of the same
-- days to expiry. That day is a year or more earlier, so there is no look-ahead.
with all_prices as not materialized (
    select * from {{ ref('int_spread_prices') }}
),

-- The settles that a recomputed row can use, given the forward fill below.
required_days as ( -- noqa: ST03
    select distinct
        commodity,
        spread,
        days_to_expiry + unnest([0, 1, 2, 3, 4]) as days_to_expiry
    from all_prices
    where {{ get_watermark_condition() }}
),

prices as (
    select all_prices.* from all_prices
    {% if get_watermark_condition() != 'true' %}
        semi join required_days using (commodity, spread, days_to_expiry)
    {% endif %}
),

calendar_spreads as (
    select * from {{ ref('calendar_spreads') }}
    where isfinite(pct_full_carry)
),

spreads as (
    select
        prices.*,
        calendar_spreads.pct_full_carry
    from prices
    left join calendar_spreads using (commodity, spread, contract_year, date)
),

-- Forward-fill each settle over at most 5 calendar days, which covers a long weekend.
filled_spreads as (
    select
        commodity,
        spread,
        contract_year,
        date,
        value,
        pct_full_carry,
        days_to_expiry as settle_days_to_expiry,
        days_to_expiry - unnest(range(least(lead(date) over by_date - date, 5)))::integer
            as filled_days_to_expiry
    from spreads
    window by_date as (partition by commodity, spread, contract_year order by date)
),

histories as (
    select
        *,
        list(value) over prior_years as prior_values,
        list(pct_full_carry) filter (pct_full_carry is not null) over prior_years as prior_carries
    from filled_spreads
    window
        prior_years as (
            partition by commodity, spread, filled_days_to_expiry order by contract_year
            range between 15 preceding and 1 preceding
        )
    qualify filled_days_to_expiry = settle_days_to_expiry
),

bands as (
    select
        *,
        list_aggregate(prior_values, 'quantile_cont', {{ get_quantile_levels() }}) as quantiles,
        if(len(prior_carries) >= 3, prior_carries, null) as carry_sample,
        list_aggregate(carry_sample, 'quantile_cont', {{ get_quantile_levels() }})
            as carry_quantiles
    from histories
    where len(prior_values) >= 3
)

select
    commodity,
    spread,
    contract_year,
    date,
    filled_days_to_expiry as days_to_expiry,
    value,
    len(prior_values)::integer as years,
    {{ compute_percentile('value', 'prior_values') }} as percentile,
    quantiles[1] as p10,
    quantiles[2] as p25,
    quantiles[3] as p50,
    quantiles[4] as p75,
    quantiles[5] as p90,
    pct_full_carry,
    coalesce(len(prior_carries), 0)::integer as carry_years,
    {{ compute_percentile('pct_full_carry', 'carry_sample') }} as percentile_of_carry,
    carry_quantiles[1] as carry_p10,
    carry_quantiles[2] as carry_p25,
    carry_quantiles[3] as carry_p50,
    carry_quantiles[4] as carry_p75,
    carry_quantiles[5] as carry_p90
from bands
order by commodity, spread, contract_year, date
