-- A row per study and method.
select
    study,
    panels.kind,
    clusters.method,
    panels.frequency,
    panels.start_date,
    panels.end_date as as_of,
    panels.period_count,
    panels.series_count,
    panels.has_all_pairs,
    (studies.settings -> 'exclude')::varchar[] as excluded_patterns,
    range(1, max(clusters.cluster) + 1) as cluster_ids,
    count_if(clusters.is_firm)::integer as firm_count
from cluster_panels as panels
inner join clusters using (study)
inner join studies using (study)
group by all
order by panels.kind desc, study asc, clusters.method asc
