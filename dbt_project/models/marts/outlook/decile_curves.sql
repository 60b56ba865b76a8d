{{ config(materialized='partitioned_table', meta={'partition_key': ['study', 'contract_year']}) }}

with curves as (
    {{ read_task_output('int_outlook_predictions', 'decile_curves') }}
)

select
    study,
    spread,
    contract_year,
    date,
    feature,
    feature_value,
    decile,
    probability
from curves
order by study, spread, contract_year, feature, feature_value, decile
