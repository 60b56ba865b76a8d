-- Corn and the other commodities with futures come first.
with reports as (
    select
        commodity,
        report_date
    from stock_to_usage
    union all
    select
        wasde_commodity as commodity,
        report_date
    from balance_sheets
)

select
    commodity,
    max(report_date) as last_report_date
from reports
group by commodity
order by
    commodity not in (select contracts.commodity from contracts), commodity != 'corn', commodity
