{{ config(materialized='partitioned_table', meta={'partition_key': ['study', 'contract_year']}) }}

with quantiles as (
    select * from {{ ref('int_outlook_quantiles') }}
),

study_spreads as (
    select * from {{ ref('study_spreads') }}
)

select
    study,
    spread,
    quantiles.contract_year,
    quantiles.date,
    quantiles.model,
    quantiles.actual,
    quantiles.p10,
    quantiles.p25,
    quantiles.p50,
    quantiles.p75,
    quantiles.p90,
    quantiles.is_outside_training
from quantiles
inner join study_spreads using (study, spread)
where
    quantiles.actual is not null
    and (quantiles.model != 'price_only' or quantiles.model = study_spreads.band_model)
order by study, spread, quantiles.contract_year, quantiles.date, quantiles.model
