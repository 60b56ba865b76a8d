with pairs as (
    select * from {{ ref('cluster_pairs') }}
    where method = 'kmeans'
),

path_means as (
    select
        *,
        list_avg(path) as mean
    from {{ ref('int_study_paths') }}
    where kind = 'features'
),

centred_paths as (
    select
        study,
        series,
        list_transform(path, lambda x: x - mean) as deviations
    from path_means
)

select
    pairs.study,
    pairs.series,
    pairs.other_series,
    list_cosine_similarity(first_path.deviations, second_path.deviations) as correlation
from pairs
-- Left joins fix the join order. DuckDB reorders inner joins, and then copies a path per pair.
left join centred_paths as first_path
    on pairs.study = first_path.study and pairs.series = first_path.series
left join centred_paths as second_path
    on pairs.study = second_path.study and pairs.other_series = second_path.series
order by pairs.study, pairs.series, pairs.other_series
