select
    window_end,
    series,
    from_cluster,
    to_cluster
from cluster_moves
where study = $study and method = $method
order by window_end desc, series asc
