-- The reports up to as_of that revised US ending stocks by 0.5 to 2 times the scenario's change.
-- Parameters: $1 commodity, $2 spread, $3 as_of, $4 max_days_to_expiry, $5 us_stocks_change_mmt.
select
    report_date,
    label,
    us_stocks_revision_mmt,
    move
from report_day_moves
where
    commodity = $1
    and spread = $2
    and report_date <= $3
    and days_to_expiry <= $4
    and not switches_year
    and us_stocks_revision_mmt / nullif($5, 0) between 0.5 and 2
order by report_date, contract_year
