with studies as (
    select * from {{ ref('stg_panel_studies') }}
),

definitions as (
    select * from {{ ref('stg_feature_definitions') }}
)

select
    studies.study,
    definitions.feature,
    definitions.feature_set,
    definitions.label
from studies
inner join definitions
    on list_has_any(studies.features, [definitions.feature, definitions.feature_set])
