with studies as (
    select * from {{ source('settings', 'studies') }}
)

select
    study,
    kind,
    settings
from studies
