-- Returns each k-means study that does not have exactly one chosen k, or that has more clusters
-- than that k. It may have fewer, if some series are identical up to rounding error.
with cluster_counts as (
    select
        study,
        max(cluster) as cluster_count
    from {{ ref('clusters') }}
    where method = 'kmeans'
    group by study
),

chosen_rows as (
    select
        study,
        count(*) as row_count,
        max(k) as k
    from {{ ref('cluster_elbow') }}
    where is_chosen
    group by study
)

select study
from cluster_counts
full join chosen_rows using (study)
where (chosen_rows.row_count = 1 and cluster_counts.cluster_count <= chosen_rows.k) is not true
