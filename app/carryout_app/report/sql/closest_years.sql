select
    closest.date as _as_of,
    closest.past_year as contract_year,
    closest.past_date as date,
    closest.distance,
    closest.past_value as value,
    closest.past_final_value as final_value
from closest_years as closest
where closest.study = $study and closest.spread = $spread
    and closest.contract_year = $contract_year and closest.date <= $as_of
qualify closest.date = max(closest.date) over ()
order by closest.rank
