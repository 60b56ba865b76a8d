with holidays as (
    select * from {{ source('settings', 'holidays') }}
)

select
    calendar,
    unnest(dates) as date
from holidays
