select
    report_date,
    region,
    market_year as crop_year,
    ratio,
    100 * ratio_revision as ratio_revision,
    break_reason as _break_reason,
    market_year % 2 as _parity,
    market_year = max(market_year) over (partition by report_date) as _is_newest
from stock_to_usage
where commodity = $subject and ratio is not null
order by region != 'United States', region, market_year, report_date
