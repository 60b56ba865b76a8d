-- Every quantile starts at the last settle.
select
    date,
    value,
    if(date = $as_of, value, null) as p05,
    p05 as p25,
    p05 as p50,
    p05 as p75,
    p05 as p95
from spread_prices
where study = $study and spread = $spread and contract_year = $contract_year
    and date between $as_of - 183 and $as_of
union
select
    target_date as date,
    null as value,
    p05,
    p25,
    p50,
    p75,
    p95
from spread_risk
where study = $study and spread = $spread and contract_year = $contract_year and date = $as_of
order by date
