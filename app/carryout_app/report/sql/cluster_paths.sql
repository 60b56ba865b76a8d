-- Each cluster's centroid and its most typical members, downsampled to about max_points rows.
with members as (
    select * from clusters
    where study = $study and method = $method
    qualify
        row_number() over (
            partition by cluster order by is_typical desc, silhouette desc, series asc
        ) <= $max_members
),

paths as (
    select
        series,
        members.cluster,
        series_paths.date,
        series_paths.value as level,
        false as _is_centroid
    from series_paths
    inner join members using (study, series)
    union all
    select
        'Centroid ' || cluster as series,
        cluster,
        date,
        value as level,
        true as _is_centroid
    from cluster_centroids
    where study = $study and method = $method
)

select *
from paths
qualify (dense_rank() over (order by date) - 1) % (1 + count(*) over () // $max_points) = 0
    or date = max(date) over ()
order by cluster, _is_centroid, series, date
