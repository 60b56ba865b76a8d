with members as (
    select
        clusters.cluster,
        list(
            series_catalog.unique_label
            order by clusters.is_typical desc, clusters.silhouette desc, series asc
        ) as names
    from clusters
    inner join series_catalog using (series)
    where clusters.study = $study and clusters.method = $method
    group by clusters.cluster
)

select
    cluster,
    profiles.series_count,
    profiles.description,
    profiles.confidence,
    array_to_string(list_slice(members.names, 1, 8), '; ')
    || if(len(members.names) > 8, '; and others', '') as names
from cluster_profiles as profiles
inner join members using (cluster)
where profiles.study = $study and profiles.method = $method
order by cluster
