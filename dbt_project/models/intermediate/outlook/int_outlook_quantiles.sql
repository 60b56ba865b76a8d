{{ config(materialized='partitioned_table', meta={'partition_key': ['study', 'contract_year']}) }}

with quantiles as (
    {{ read_task_output('int_outlook_predictions', 'bands') }}
),

samples as (
    select * from {{ ref('spread_samples') }}
)

select
    quantiles.*,
    samples.value as actual
from quantiles
inner join samples using (study, spread, contract_year, date)
