select
    series,
    series as name,
    cluster,
    growth,
    confidence,
    silhouette,
    nearest_series
from clusters
where study = $study and method = $method
order by cluster asc, silhouette desc, series asc
