with levels as (
    select * from {{ ref('int_series_levels') }}
)

select
    series,
    date,
    confirmed_date
from levels
where confirmed_date > date and not is_outlier and not is_confirmed
