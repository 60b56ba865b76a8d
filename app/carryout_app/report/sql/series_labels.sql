select distinct
    series,
    series_catalog.unique_label
from clusters
inner join series_catalog using (series)
where clusters.study = $study
order by series_catalog.unique_label
