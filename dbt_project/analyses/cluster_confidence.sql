-- Each cluster's description and quality metrics, by descending confidence.
select
    study,
    method,
    cluster,
    description,
    series_count,
    typical_series,
    round(confidence, 2) as confidence,
    round(silhouette, 2) as silhouette
from {{ ref('cluster_profiles') }}
order by study asc, method asc, confidence desc
