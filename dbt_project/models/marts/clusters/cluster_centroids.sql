with clusters as (
    select * from {{ ref('clusters') }}
),

paths as (
    select * from {{ ref('series_paths') }}
)

select
    clusters.study,
    clusters.method,
    clusters.cluster,
    paths.date,
    avg(paths.value order by paths.series) as value
from clusters
inner join paths on clusters.study = paths.study and clusters.series = paths.series
group by all
order by clusters.study, clusters.method, clusters.cluster, paths.date
