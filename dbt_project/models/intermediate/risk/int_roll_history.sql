{{ config(materialized='partitioned_table', meta={'partition_key': ['commodity', 'date']}) }}

with pairs as (
    select * from {{ ref('int_risk_features') }}
    where not is_structure
),

quotes as (
    select * from pairs
    where {{ get_watermark_condition() }}
),

final_values as (
    select
        commodity,
        spread,
        contract_year,
        arg_max(prices.value, prices.date) as value
    from {{ ref('int_spread_prices') }} as prices
    inner join {{ ref('int_risk_contracts') }} as contracts using (commodity, spread, contract_year)
    where prices.date between contracts.final_date - 5 and contracts.final_date
    group by commodity, spread, contract_year
),

-- A settle on a holiday has the days_to_notice of the previous trading day.
gains_to_notice as (
    select
        commodity,
        spread,
        contract_year,
        pairs.days_to_notice,
        pairs.final_date,
        arg_max(pairs.value - final_values.value, pairs.date) as gain
    from pairs
    inner join final_values using (commodity, spread, contract_year)
    semi join quotes using (commodity, spread, days_to_notice)
    group by all
)

select
    commodity,
    spread,
    quotes.contract_year,
    quotes.date,
    count(*)::integer as year_count,
    count(*) filter (gains_to_notice.gain > 0)::integer as paid_year_count
from quotes
inner join gains_to_notice using (commodity, spread, days_to_notice)
where
    quotes.contract_year - gains_to_notice.contract_year between 1 and 15
    and gains_to_notice.final_date <= quotes.date
group by all
