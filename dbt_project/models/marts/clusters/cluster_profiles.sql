with clusters as (
    select * from {{ ref('clusters') }}
),

descriptions as (
    select * from {{ ref('int_cluster_descriptions') }}
)

select
    clusters.study,
    clusters.method,
    clusters.cluster,
    coalesce(descriptions.description, 'close to the panel''s average') as description,
    count(*)::integer as series_count,
    any_value(clusters.series) filter (clusters.is_typical) as typical_series,
    avg(clusters.silhouette order by clusters.series) as silhouette,
    avg(clusters.confidence order by clusters.series) as confidence,
    avg(clusters.growth order by clusters.series) as growth
from clusters
left join descriptions
    on clusters.study = descriptions.study
        and clusters.method = descriptions.method
        and clusters.cluster = descriptions.cluster
group by clusters.study, clusters.method, clusters.cluster, descriptions.description
order by clusters.study, clusters.method, clusters.cluster
