with studies as (
    select * from {{ ref('stg_studies') }}
),

workspace as (
    select * from {{ ref('stg_workspace') }}
)

select
    studies.study,
    studies.kind,
    studies.settings::varchar as settings,
    workspace.is_synthetic
from studies
cross join workspace
order by studies.study
