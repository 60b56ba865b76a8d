with wasde as (
    select * from {{ ref('int_wasde') }}
),

us_tables as (
    select * from wasde
    where scope = 'us' and value is not null
)

select
    report_date,
    commodity,
    region,
    market_year,
    attribute,
    unit,
    value,
    lag(report_date) over by_date as prior_report_date,
    lag(value) over by_date as prior_value,
    round(value - prior_value, 9) as revision,
    source_file,
    case commodity
        when 'rice_rough' then 'rice' when 'feed_grains' then 'coarse_grain' else commodity
    end as wasde_commodity
from us_tables
window by_date as (partition by commodity, region, market_year, attribute order by report_date)
order by commodity, report_date, region, market_year, attribute
