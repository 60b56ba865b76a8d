{{ config(materialized='partitioned_table', meta={'partition_key': ['study', 'contract_year']}) }}

with effects as (
    {{ read_task_output('int_outlook_predictions', 'report_effects') }}
),

revision_steps as (
    select * from {{ ref('int_wasde_revision_features') }}
)

select
    study,
    spread,
    contract_year,
    current_step.report_date,
    effects.feature,
    date,
    prior_step.report_date as prior_report_date,
    prior_step.market_year as prior_market_year,
    current_step.market_year,
    effects.prior_value,
    effects.revised_value,
    effects.value,
    effects.revision_effect,
    effects.switch_effect,
    effects.prior_p50,
    effects.market_effect,
    effects.p50
from effects
inner join revision_steps as current_step using (study, spread, contract_year, date)
inner join revision_steps as prior_step using (study, spread, contract_year, date)
where current_step.step = 'current' and prior_step.step = 'prior'
order by study, spread, contract_year, date, effects.feature
