with wasde as (
    select * from {{ source('ingested', 'wasde') }}
)

select
    report_month,
    date,
    report_title,
    commodity,
    region,
    market_year,
    period,
    attribute,
    reliability,
    unit,
    value,
    file_id
from wasde
