with history as (
    {{ read_task_output('int_cluster_fits', 'history') }}
),

windows as (
    select
        study,
        window_id,
        dates[1] as window_start,
        dates[-1] as window_end
    from {{ ref('int_panel_windows') }}
)

select
    history.study,
    history.method,
    history.series,
    windows.window_start,
    windows.window_end,
    history.cluster
from history
inner join windows on history.study = windows.study and history.window_id = windows.window_id
order by history.study, history.method, history.series, windows.window_end
