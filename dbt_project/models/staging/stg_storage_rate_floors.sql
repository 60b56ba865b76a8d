with floors as (
    select * from {{ source('settings', 'storage_rate_floors') }}
)

select
    commodity,
    announced_on as announcement_date,
    starts_on as start_date,
    rate_per_day
from floors
