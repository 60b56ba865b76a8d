select
    series,
    clusters.cluster,
    clusters.confidence,
    max(scores.score) filter (where scores.component = 1) as first_score,
    coalesce(max(scores.score) filter (where scores.component = 2), 0) as second_score
from pca_scores as scores
inner join clusters using (study, series)
where study = $study and clusters.method = $method
group by series, clusters.cluster, clusters.confidence
order by clusters.cluster, series
