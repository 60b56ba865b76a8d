with commodities as (
    select * from {{ ref('stg_commodities') }}
),

ratios as (
    select * from {{ ref('stock_to_usage') }}
)

select
    commodities.commodity,
    commodities.wasde_commodity,
    ratios.report_date,
    max(ratios.market_year) as newest_market_year,
    lag(ratios.report_date) over by_date as prior_report_date,
    lag(max(ratios.market_year)) over by_date as prior_newest_market_year
from commodities
inner join ratios on commodities.wasde_commodity = ratios.commodity
group by commodities.commodity, commodities.wasde_commodity, ratios.report_date
window by_date as (partition by commodities.commodity order by ratios.report_date)
