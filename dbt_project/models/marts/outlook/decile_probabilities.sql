{{ config(materialized='partitioned_table', meta={'partition_key': ['study', 'contract_year']}) }}

with deciles as (
    {{ read_task_output('int_outlook_predictions', 'deciles') }}
),

samples as (
    select * from {{ ref('spread_samples') }}
)

select
    study,
    spread,
    contract_year,
    date,
    deciles.decile,
    deciles.lower,
    deciles.upper,
    deciles.probability,
    deciles.seasonal_probability,
    (deciles.decile = 1 or samples.value > deciles.lower)
    and (deciles.decile = 10 or samples.value <= deciles.upper) as is_actual
from deciles
inner join samples using (study, spread, contract_year, date)
where samples.value is not null
order by study, spread, contract_year, date, deciles.decile
