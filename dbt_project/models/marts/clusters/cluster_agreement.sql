with clusters as (
    select * from {{ ref('clusters') }}
),

contingency_cells as (
    select
        clustering.study,
        clustering.method,
        other_clustering.study as other_study,
        other_clustering.method as other_method,
        clustering.cluster,
        other_clustering.cluster as other_cluster,
        count(*) as cell_count
    from clusters as clustering
    inner join clusters as other_clustering
        on clustering.series = other_clustering.series
            and (clustering.study, clustering.method)
            != (other_clustering.study, other_clustering.method)
    group by all
),

margins as (
    select
        *,
        sum(cell_count)
            over (partition by study, method, other_study, other_method, cluster)
            as cluster_size,
        sum(cell_count)
            over (partition by study, method, other_study, other_method, other_cluster)
            as other_cluster_size
    from contingency_cells
),

-- Count ordered pairs: a cell or cluster of n series has n * (n - 1).
pair_counts as (
    select
        study,
        method,
        other_study,
        other_method,
        sum(cell_count)::integer as series_count,
        sum(cell_count * (cell_count - 1)) as joint_pairs,
        sum(cell_count * (cluster_size - 1)) as own_pairs,
        sum(cell_count * (other_cluster_size - 1)) as other_pairs,
        series_count * (series_count - 1) as total_pairs
    from margins
    group by study, method, other_study, other_method
    having series_count > 1
)

select
    study,
    method,
    other_study,
    other_method,
    series_count,
    case when joint_pairs = own_pairs and joint_pairs = other_pairs then 1
        else (joint_pairs * total_pairs - own_pairs * other_pairs)
            / ((own_pairs + other_pairs) / 2 * total_pairs - own_pairs * other_pairs)
    end as adjusted_rand_index
from pair_counts
order by study, method, other_study, other_method
