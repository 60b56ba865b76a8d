with members as (
    {{ read_task_output('int_cluster_fits', 'members') }}
),

nearest_neighbours as (
    select * from {{ ref('cluster_pairs') }}
    where neighbour_rank = 1
),

indexed_paths as (
    select * from {{ ref('int_study_paths') }}
    where kind = 'amplitude'
)

select
    members.study,
    members.method,
    members.series,
    members.cluster,
    members.silhouette,
    members.confidence,
    coalesce(members.confidence >= 0.8, false) as is_firm,
    members.is_typical,
    nearest_neighbours.other_series as nearest_series,
    indexed_paths.path[-1] - 1 as growth,
    members.leaf_position
from members
inner join nearest_neighbours
    on members.study = nearest_neighbours.study
        and members.method = nearest_neighbours.method
        and members.series = nearest_neighbours.series
left join indexed_paths
    on members.study = indexed_paths.study and members.series = indexed_paths.series
order by members.study, members.method, members.series
