-- Each series' three nearest neighbours in feature space, and its correlation with each.
with pairs as (
    select * from {{ ref('cluster_pairs') }}
    where method = 'kmeans' and neighbour_rank between 1 and 3
),

correlations as (
    select * from {{ ref('price_correlations') }}
)

select
    pairs.study,
    pairs.series,
    pairs.other_series,
    round(pairs.together_share, 2) as coassignment_rate,
    round(correlations.correlation, 2) as correlation
from pairs
inner join correlations
    on pairs.study = correlations.study
        and pairs.series = correlations.series
        and pairs.other_series = correlations.other_series
order by pairs.study, pairs.series, pairs.neighbour_rank
