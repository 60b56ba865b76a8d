select
    horizon,
    target_date,
    p05,
    p95,
    long_loss,
    short_loss,
    long_path_loss,
    short_path_loss,
    method as _method,
    currency as _currency
from spread_risk
where study = $study and spread = $spread and contract_year = $contract_year and date = $as_of
order by list_position($horizons, horizon)
