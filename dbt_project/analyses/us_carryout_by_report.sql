-- USDA's estimate of US corn carryout for the newest marketing year, by report.
select
    report_date,
    market_year,
    value as ending_stocks_mbu,
    revision as revision_mbu
from {{ ref('balance_sheets') }}
where commodity = 'corn' and region = 'United States' and attribute = 'ending_stocks'
qualify market_year = max(market_year) over ()
order by report_date
