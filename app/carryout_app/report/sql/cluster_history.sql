-- The history of the series that changed cluster most often.
with most_moved as (
    select
        series,
        clusters.cluster
    from clusters
    left join cluster_moves using (study, method, series)
    where study = $study and method = $method
    group by series, clusters.cluster
    order by count(cluster_moves.window_end) desc, series asc
    limit $max_series
)

select
    series,
    history.window_end,
    history.cluster,
    strftime(history.window_end, '%Y-%m-%d') as _end
from cluster_history as history
inner join most_moved using (series)
where history.study = $study and history.method = $method
order by most_moved.cluster, series, history.window_end
