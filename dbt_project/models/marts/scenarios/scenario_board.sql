with scores as (
    {{ read_task_output('int_scenario_scores', 'scores') }}
),

board as (
    select * from {{ ref('spread_board') }}
)

select
    study,
    scores.scenario,
    spread,
    contract_year,
    date,
    scores.p10,
    scores.p25,
    scores.p50,
    scores.p75,
    scores.p90,
    scores.is_outside_training,
    board.label,
    board.value,
    scores.published_p50,
    scores.is_affected,
    scores.published_us_ratio,
    scores.us_ratio,
    scores.changes,
    scores.note
from scores
inner join board using (study, spread, contract_year, date)
where scores.error is null
order by study, scores.scenario, board.days_to_expiry, spread
