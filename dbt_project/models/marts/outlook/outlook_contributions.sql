{{ config(materialized='partitioned_table', meta={'partition_key': ['study', 'contract_year']}) }}

with contributions as (
    {{ read_task_output('int_outlook_predictions', 'contributions') }}
)

select
    study,
    spread,
    contract_year,
    date,
    feature,
    feature_value,
    contribution,
    training_min,
    training_max,
    is_outside_training,
    (row_number() over waterfall)::integer as waterfall_step,
    -- Unlike a sum of doubles, a sum of decimals does not depend on the order of its terms.
    (sum(contribution::decimal(38, 12)) over waterfall)::double as cumulative_contribution
from contributions
window
    waterfall as (
        partition by study, spread, contract_year, date
        order by
            feature != 'baseline' asc, feature = 'skew' asc, abs(contribution) desc, feature asc
    )
order by study, spread, contract_year, date, feature
