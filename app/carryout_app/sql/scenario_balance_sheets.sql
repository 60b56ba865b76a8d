-- Parameters: $1 study, $2 report_date.
select *  -- noqa: AM04
from study_balance_sheets
where study = $1 and report_date = $2
order by commodity, market_year, region
