-- The cast to float drops the trailing digits of a price that a vendor stored as one.
with decimals as (
    select quantile_disc(length(split_part(settle::float::varchar, '.', 2)), 0.99) as price_decimals
    from futures_prices
    where commodity = $commodity and date between $as_of - 365 and $as_of
),

last_day as (
    select * from spread_board
    where commodity = $commodity and study is not distinct from $study and date <= $as_of
    order by date desc, expression asc nulls first
    limit 1
)

select
    last_day.date as market_date,
    last_day.settle_date as as_of,
    last_day.report_date,
    last_day.price_unit,
    decimals.price_decimals
from last_day, decimals
