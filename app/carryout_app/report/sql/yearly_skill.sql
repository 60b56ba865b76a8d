select
    model,
    contract_year,
    skill,
    coverage_50,
    coverage_80,
    median_error
from model_scorecard
where study = $study and spread = $spread and period = 'all' and is_expired
    and model != 'seasonal' and last_date < $market_date
order by list_position($models, model), contract_year
