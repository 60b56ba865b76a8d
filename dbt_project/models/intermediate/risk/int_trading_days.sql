with studied_commodities as (
    select * from {{ ref('stg_commodities') }}
    where commodity in (select studies.commodity from {{ ref('int_spread_studies') }} as studies)
),

holidays as (
    select * from {{ ref('stg_holidays') }}
),

-- The fixed origin makes day_index independent of the data.
days as (
    select
        exchanges.exchange,
        date '1950-01-01' + offsets.day_count::integer as date
    from (select distinct exchange from studied_commodities) as exchanges
    cross join range(date '2100-01-01' - date '1950-01-01') as offsets (day_count)
),

calendars as (
    select
        days.exchange,
        days.date,
        isodow(days.date) <= 5 and holidays.date is null as is_trading_day,
        sum(is_trading_day::integer) over (
            partition by days.exchange order by days.date rows unbounded preceding
        ) as day_index
    from days
    left join holidays on days.exchange = holidays.calendar and days.date = holidays.date
)

select
    studied_commodities.commodity,
    calendars.date,
    calendars.day_index::integer as day_index,
    calendars.is_trading_day
from calendars
inner join studied_commodities using (exchange)
