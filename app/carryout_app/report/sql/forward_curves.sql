with curves as (
    select * from forward_curve
    where commodity = $commodity and date <= $as_of
),

curve_dates as (
    select
        'Latest' as category,
        max(date) as date
    from curves
    union all
    select
        'Four weeks earlier' as category,
        max(date) as date
    from curves
    where date <= $as_of - 28
)

select
    curve_dates.category,
    date,
    curves.label as contract,
    curves.settle,
    curves.open_interest
from curves
inner join curve_dates using (date)
qualify bool_or(curve_dates.category = 'Latest') over (partition by curves.label)
order by date desc, curves.position asc
