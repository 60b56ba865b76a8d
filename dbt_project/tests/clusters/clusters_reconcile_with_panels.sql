-- Returns each clustering whose members differ from its panel's valid series, or whose clusters
-- are not numbered consecutively from 1 with one medoid each. An amplitude study always has both
-- clusterings. A features study has none if no feature is informative.
with panels as (
    select * from {{ ref('cluster_panels') }}
),

valid_series as (
    select * from {{ ref('int_panel_series') }}
    where exclusion_code is null
),

clusters as (
    select * from {{ ref('clusters') }}
),

expected as (
    select
        study,
        series_count,
        unnest(if(kind = 'features', ['kmeans'], ['amplitude', 'hrp'])) as method
    from panels
    where kind = 'amplitude' or study in (select clusters.study from clusters)
),

actual as (
    select
        clusters.study,
        clusters.method,
        count(*) as member_count,
        count(valid_series.series) as valid_member_count,
        max(clusters.cluster) as cluster_count,
        list_sort(list(clusters.cluster) filter (clusters.is_typical)) as medoid_clusters
    from clusters
    left join valid_series
        on clusters.study = valid_series.study and clusters.series = valid_series.series
    group by all
)

select
    study,
    method
from expected
full join actual using (study, method)
where expected.series_count is distinct from actual.member_count
    or actual.valid_member_count != actual.member_count
    or actual.medoid_clusters is distinct from generate_series(1, actual.cluster_count)
