with price_overrides as (
    select * from {{ source('settings', 'price_overrides') }}
)

select
    list_index,
    series,
    commodity,
    month_code,
    year_digits,
    date,
    value
from price_overrides
