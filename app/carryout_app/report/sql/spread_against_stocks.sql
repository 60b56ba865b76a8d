-- For each contract year, the date nearest to the selection's days to expiry.
select
    quotes.label as pair,
    date,
    quotes.days_to_expiry,
    quotes.value,
    ratios.value as us_ratio,
    if(contract_year = $contract_year, 'This year', 'Earlier years') as category,
    contract_year::varchar as _year
from spread_prices as quotes
inner join spread_features as ratios using (study, spread, contract_year, date)
inner join study_features as features using (study, feature)
where study = $study and spread = $spread
    and features.is_always_kept and features.kind = 'ratio'
    and date <= $as_of and contract_year <= $contract_year
    and (contract_year = $contract_year or abs(quotes.days_to_expiry - $days_to_expiry) <= 7)
qualify
    row_number() over (
        partition by contract_year
        order by abs(quotes.days_to_expiry - $days_to_expiry), date
    ) = 1
order by contract_year
