with workspace as (
    select * from {{ ref('stg_workspace') }}
)

select
    input_fingerprint,
    settings::varchar as settings,
    models_fingerprint
from workspace
