select
    report_date,
    label as pair,
    100 * us_ratio_revision as ratio_revision,
    us_stocks_revision_mmt as stocks_revision,
    move,
    if(contract_year = $contract_year, 'This year', 'Earlier years') as category
from report_day_moves
where commodity = $commodity and spread = $commodity_spread and report_date <= $market_date
    and contract_year <= $contract_year and days_to_expiry <= $max_days_to_expiry
    and not switches_year and us_ratio_revision is not null
order by contract_year, report_date
