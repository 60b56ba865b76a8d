{{ config(materialized='partitioned_table', meta={'partition_key': ['commodity', 'date']}) }}

{% set levels = get_risk_levels().items() | list %}

with studies as (
    select
        study,
        spread_studies.commodity,
        spread_studies.end_date,
        (studies.settings -> 'costs' ->> 'storage_per_month')::double as storage_per_month,
        (studies.settings -> 'costs' ->> 'interest_pct')::double as interest_pct,
        commodities.price_unit
    from {{ ref('int_spread_studies') }} as spread_studies
    inner join {{ ref('stg_studies') }} as studies using (study)
    inner join {{ ref('stg_commodities') }} as commodities
        on spread_studies.commodity = commodities.commodity
),

spreads as (
    select * from {{ ref('calendar_spreads') }}
    where {{ get_watermark_condition() }}
),

seasonal_bands as (
    select * from {{ ref('seasonal_bands') }}
    where {{ get_watermark_condition() }}
),

histories as (
    select * from {{ ref('int_roll_history') }}
    where {{ get_watermark_condition() }}
),

-- The carry is wider if the value is lower: the distribution function at today's value.
forecasts as (
    select
        commodity,
        spread,
        contract_year,
        date,
        method,
        case
            when value <= {{ levels[0][0] }} then {{ levels[0][1] }}
            {% for (lower, lower_level), (upper, upper_level) in zip(levels, levels[1:]) %}
                when value <= {{ upper }}
                    then
                        {{ lower_level }} + ({{ upper_level }} - {{ lower_level }})
                        * (value - {{ lower }}) / ({{ upper }} - {{ lower }})
            {% endfor %}
            else {{ levels[-1][1] }}
        end as probability_of_wider_carry
    from {{ ref('int_risk_forecasts') }}
    where horizon = 'first_notice' and {{ get_watermark_condition() }}
),

rolls as (
    select
        spreads.*,
        studies.study,
        studies.price_unit,
        contracts.final_date,
        contracts.month_count,
        seasonal_bands.percentile_of_carry,
        forecasts.probability_of_wider_carry,
        forecasts.method,
        histories.year_count,
        histories.paid_year_count,
        (0 - spreads.value) / contracts.month_count as carry_per_month,
        coalesce(studies.storage_per_month, spreads.storage_cost / contracts.month_count)
            as storage_per_month,
        coalesce(studies.interest_pct, spreads.interest_rate_pct) as interest_pct,
        case
            when studies.storage_per_month is null and studies.interest_pct is null then 'market'
            when studies.storage_per_month is null then 'own interest, market storage'
            when studies.interest_pct is null then 'own storage, market interest'
            else 'own'
        end as cost_source
    from spreads
    inner join forecasts using (commodity, spread, contract_year, date)
    inner join {{ ref('int_risk_contracts') }} as contracts using (commodity, spread, contract_year)
    left join seasonal_bands using (commodity, spread, contract_year, date)
    left join histories using (commodity, spread, contract_year, date)
    inner join studies using (commodity)
    where spreads.date <= studies.end_date
)

select
    study,
    date,
    spread,
    contract_year,
    carry_per_month,
    storage_per_month + near_settle * interest_pct / 100 / 12 as cost_per_month,
    carry_per_month - cost_per_month as net_per_month,
    pct_full_carry,
    percentile_of_carry as seasonal_percentile_of_carry,
    probability_of_wider_carry,
    commodity,
    label,
    spread[1] as near_month_code,
    month_count as months,
    final_date as roll_by_date,
    value,
    price_unit,
    cost_source,
    method,
    coalesce(year_count, 0) as waiting_years,
    coalesce(paid_year_count, 0) as waiting_paid_years,
    has_no_volume
from rolls
