select
    decile,
    lower,
    upper,
    probability,
    seasonal_probability,
    is_actual,
    date as _as_of
from decile_probabilities
where study = $study and spread = $spread and contract_year = $contract_year and date <= $as_of
qualify date = max(date) over ()
order by decile
