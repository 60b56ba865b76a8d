{{ config(materialized='partitioned_table', meta={'partition_key': ['commodity', 'date']}) }}

with market_dates as (
    select * from ({{ select_market_dates() }})
    where {{ get_watermark_condition() }}
),

finished_contracts as (
    select
        contracts.commodity,
        contracts.spread,
        contracts.contract_year,
        contracts.final_date,
        market_dates.date as finish_date
    from {{ ref('int_risk_contracts') }} as contracts
    inner join market_dates
        on
            contracts.commodity = market_dates.commodity
            and contracts.final_date between market_dates.previous_date + 1 and market_dates.date
    semi join {{ ref('study_spreads') }} as study_spreads
        on
            contracts.commodity = study_spreads.commodity
            and contracts.spread = study_spreads.commodity_spread
),

-- The bound lets a daily update skip the forecasts of earlier contracts.
forecasts as (
    select * from {{ ref('int_risk_forecasts') }}
    where final_date >= (select min(finished_contracts.final_date) from finished_contracts)
),

targets as (
    select
        commodity,
        spread,
        contract_year,
        finished_contracts.finish_date,
        prices.date as target_date,
        prices.value as actual
    from {{ ref('int_spread_prices') }} as prices
    inner join finished_contracts using (commodity, spread, contract_year)
)

select
    commodity,
    spread,
    contract_year,
    targets.finish_date as date,
    forecasts.horizon,
    forecasts.date as origin_date,
    target_date,
    forecasts.final_date,
    {% for name in get_risk_levels() %}
        forecasts.{{ name }} - forecasts.value as {{ name }},
    {% endfor %}
    targets.actual - forecasts.value as move,
    forecasts.ewma_volatility * sqrt(forecasts.day_count) as ewma_deviation
from forecasts
inner join targets using (commodity, spread, contract_year, target_date)
