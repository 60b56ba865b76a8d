with pairs as (
    {{ read_task_output('int_cluster_fits', 'pairs') }}
)

select
    study,
    method,
    series,
    other_series,
    neighbour_rank,
    distance,
    distance_of_distances,
    together_share
from pairs
order by study, method, series, neighbour_rank
