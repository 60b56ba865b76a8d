-- Returns each hierarchical clustering of n series whose dendrogram does not have n - 1 merges,
-- with all n series under the last.
with expected as (
    select
        study,
        series_count,
        unnest(['amplitude', 'hrp']) as method
    from {{ ref('cluster_panels') }}
    where kind = 'amplitude'
),

actual as (
    select
        study,
        method,
        count(*) as merge_count,
        arg_max(series_count, step) as root_series_count
    from {{ ref('dendrograms') }}
    group by all
)

select
    study,
    method
from expected
full join actual using (study, method)
where actual.merge_count is distinct from expected.series_count - 1
    or actual.root_series_count != expected.series_count
