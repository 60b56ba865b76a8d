select
    date,
    quotes.label as pair,
    outlook.actual as value,
    outlook.p10,
    outlook.p25,
    outlook.p50,
    outlook.p75,
    outlook.p90,
    outlook.is_outside_training as _is_outside
from spread_outlook as outlook
inner join spread_prices as quotes using (study, spread, contract_year, date)
where study = $study and spread = $spread
    and outlook.model = $model and date <= $market_date
    and contract_year between if($all_years, 0, $contract_year) and $contract_year
order by contract_year, date
