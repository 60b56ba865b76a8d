{{ config(materialized='partitioned_table', meta={'partition_key': ['study', 'contract_year']}) }}

with study_spreads as (
    select * from {{ ref('study_spreads') }}
),

studies as (
    select * from {{ ref('int_spread_studies') }}
),

prices as (
    select * from {{ ref('int_spread_prices') }}
),

spread_contracts as (
    select * from {{ ref('int_spread_contracts') }}
)

select
    study_spreads.study,
    study_spreads.spread,
    prices.contract_year,
    prices.date,
    prices.days_to_expiry,
    prices.value,
    spread_contracts.label,
    study_spreads.price_unit,
    prices.front_settle as front_price,
    spread_contracts.first_notice_date,
    prices.has_no_volume
from prices
inner join spread_contracts using (commodity, spread, contract_year)
inner join study_spreads
    on prices.commodity = study_spreads.commodity and prices.spread = study_spreads.commodity_spread
inner join studies on study_spreads.study = studies.study
where prices.date <= studies.end_date
order by study_spreads.study, study_spreads.spread, prices.contract_year, prices.date
