with scenarios as (
    select
        study,
        unnest(json_keys(settings -> 'scenarios')) as scenario
    from {{ ref('stg_studies') }}
),

scores as (
    {{ read_task_output('int_scenario_scores', 'scores') }}
),

causes as (
    select
        study,
        scenario,
        'scenario_not_applied' as issue_code,
        format(
            'does not apply to {}. {}',
            string_agg(spread || ' ' || contract_year, ', ' order by contract_year, spread), error
        ) as cause
    from scores
    where error is not null
    group by study, scenario, error
    union all
    select
        scenarios.study,
        scenarios.scenario,
        'scenario_not_applied' as issue_code,
        'is not scored: no spread has a band from balance sheets on the study''s latest day. '
        || 'See band_model and no_band_reason in spread_board.' as cause
    from scenarios
    anti join scores using (study, scenario)
    union all
    select
        study,
        scenario,
        'scenario_without_effect' as issue_code,
        concat('changes no input of any band. ', min(note)) as cause
    from scores
    group by study, scenario
    having not bool_or(is_affected)
)

select
    'warning' as severity,
    issue_code,
    study,
    study as subject,
    trim(format('Scenario {} {}', scenario, cause)) as message
from causes
