select
    feature,
    prior_value as prior_ratio,
    value as ratio,
    revision_effect,
    switch_effect,
    date as _as_of
from report_changes
where study = $study and spread = $spread and contract_year = $contract_year
    and date <= $market_date
qualify date = max(date) over ()
order by abs(revision_effect + switch_effect) desc, feature asc
