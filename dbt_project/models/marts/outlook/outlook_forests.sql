{{ config(materialized='partitioned_table', meta={'partition_key': ['study', 'contract_year']}) }}

with forests as (
    {{ read_task_output('int_outlook_fits', 'scenario_forests') }}
)

select
    study,
    spread,
    contract_year,
    forest,
    features,
    classes,
    nodes
from forests
order by study, spread, contract_year, forest
