with storage_rates as (
    select * from {{ source('settings', 'storage_rates') }}
)

select
    commodity,
    announced_on as announcement_date,
    starts_on as start_date,
    ends_on as end_date,
    rate_per_day
from storage_rates
