{{ config(materialized='partitioned_table', meta={'partition_key': ['commodity', 'date']}) }}

-- `actual` is a later settle. This input moves the watermark back to the rows that it changes.
-- depends_on: {{ ref('int_risk_target_checksums') }}

with forecasts as (
    select * from {{ ref('int_risk_forecasts') }}
    where {{ get_watermark_condition() }}
),

actuals as (
    select
        commodity,
        spread,
        contract_year,
        date as target_date,
        value
    from {{ ref('int_spread_prices') }}
    where {{ get_watermark_condition() }}
),

study_spreads as (
    select
        study,
        study_spreads.commodity,
        study_spreads.spread as name,
        study_spreads.commodity_spread as spread,
        study_spreads.price_unit,
        studies.end_date,
        if(study_spreads.price_unit = commodities.price_unit, commodities.point_value, null)
            as point_value,
        if(regexp_matches(study_spreads.price_unit, '^(cents|dollars)/'), 'dollars', 'currency')
            as currency
    from {{ ref('study_spreads') }} as study_spreads
    inner join {{ ref('int_spread_studies') }} as studies using (study)
    inner join {{ ref('stg_commodities') }} as commodities
        on study_spreads.commodity = commodities.commodity
)

select
    study_spreads.study,
    study_spreads.name as spread,
    contract_year,
    forecasts.date,
    forecasts.horizon,
    forecasts.target_date,
    forecasts.value,
    {% for name in get_risk_levels() %}
        forecasts.{{ name }},
    {% endfor %}
    forecasts.path_low_p05,
    forecasts.path_high_p95,
    if(forecasts.target_date <= study_spreads.end_date, actuals.value, null) as actual,
    commodity,
    contracts.label,
    forecasts.day_count as trading_days,
    forecasts.method,
    study_spreads.price_unit,
    study_spreads.point_value,
    study_spreads.currency,
    round((forecasts.value - forecasts.p05) * study_spreads.point_value, 2) as long_loss,
    round((forecasts.p95 - forecasts.value) * study_spreads.point_value, 2) as short_loss,
    round((forecasts.value - forecasts.path_low_p05) * study_spreads.point_value, 2)
        as long_path_loss,
    round((forecasts.path_high_p95 - forecasts.value) * study_spreads.point_value, 2)
        as short_path_loss
from forecasts
inner join {{ ref('int_risk_contracts') }} as contracts using (commodity, spread, contract_year)
left join actuals using (commodity, spread, contract_year, target_date)
inner join study_spreads using (commodity, spread)
where forecasts.date <= study_spreads.end_date
