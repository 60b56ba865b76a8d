-- The rows of the scored contract year, and of the earlier years that its model was trained on.
-- Parameters: $1 study, $2 spread, $3 contract_year.
select
    study,
    spread,
    contract_year,
    date,
    settle_date,
    report_date,
    market_year,
    is_proxy_year,
    window_opens_on,
    is_expired,
    value,
    front_price,
    features
from spread_samples
where study = $1 and spread = $2 and contract_year <= $3
order by contract_year, date
