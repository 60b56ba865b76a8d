with dates as (
    select
        'Futures' as kind,
        commodity as name,
        date
    from futures_prices
    union all
    select
        'WASDE' as kind,
        commodity as name,
        report_date as date
    from stock_to_usage
),

inputs as (
    select
        kind,
        name,
        null as label,
        count(*) as value_count,
        min(date) as first_date,
        max(date) as last_date
    from dates
    group by kind, name
    union all
    select
        'Series' as kind,
        series as name,
        label,
        value_count,
        first_date,
        last_date
    from series_catalog
)

select
    *,
    name as _input
from inputs
order by kind = 'Series', kind, name
