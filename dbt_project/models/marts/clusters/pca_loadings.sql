with loadings as (
    {{ read_task_output('int_cluster_fits', 'loadings') }}
),

definitions as (
    select * from {{ ref('stg_feature_definitions') }}
)

select
    loadings.study,
    loadings.feature,
    definitions.label as feature_label,
    loadings.component,
    loadings.loading
from loadings
inner join definitions on loadings.feature = definitions.feature
order by loadings.study, loadings.feature, loadings.component
