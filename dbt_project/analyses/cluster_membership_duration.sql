-- Each series' current cluster, the window in which it joined, and its number of cluster changes.
with history as (
    select * from {{ ref('cluster_history') }}
),

moves as (
    select * from {{ ref('cluster_moves') }}
)

select
    history.study,
    history.method,
    history.series,
    arg_max(history.cluster, history.window_end) as cluster,
    coalesce(max(moves.window_end), min(history.window_end)) as member_since,
    count(moves.window_end) as move_count
from history
left join moves
    on history.study = moves.study
        and history.method = moves.method
        and history.series = moves.series
        and history.window_end = moves.window_end
group by history.study, history.method, history.series
order by move_count desc, history.study asc, history.method asc, history.series asc
