select
    features.feature_label as feature,
    series,
    features.value as level,
    features.z_score as measure
from series_features as features
inner join clusters using (study, series)
where study = $study and clusters.method = $method
qualify dense_rank() over (order by clusters.is_typical desc, clusters.silhouette desc, series asc)
    <= $max_series
order by clusters.cluster, series, features.feature_label
