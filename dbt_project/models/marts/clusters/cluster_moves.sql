with history as (
    select * from {{ ref('cluster_history') }}
)

select
    study,
    method,
    series,
    lag(window_end) over series_history as previous_window_end,
    window_end,
    lag(cluster) over series_history as from_cluster,
    cluster as to_cluster
from history
window series_history as (partition by study, method, series order by window_end)
qualify from_cluster != to_cluster
order by study, method, series, window_end
