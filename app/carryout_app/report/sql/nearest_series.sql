select
    clusters.series,
    clusters.cluster,
    pairs.distance,
    pairs.together_share
from cluster_pairs as pairs
inner join clusters using (study, method)
where study = $study and method = $method and pairs.other_series = clusters.series
    and pairs.series = $series and pairs.neighbour_rank <= 10
order by pairs.neighbour_rank
