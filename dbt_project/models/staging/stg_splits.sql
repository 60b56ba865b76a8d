with splits as (
    select * from {{ source('settings', 'splits') }}
)

select
    series,
    date,
    ratio
from splits
