with workspace as (
    select * from {{ source('settings', 'workspace') }}
)

select
    is_synthetic,
    settings,
    input_fingerprint,
    models_fingerprint
from workspace
