-- Only the latest row has an interval, so a date before the last expiry selects nothing.
select
    model,
    years,
    skill,
    skill_low,
    skill_high,
    coverage_50,
    coverage_80,
    verdict
from track_record_history
where study = $study and spread = $spread and is_latest and valid_from <= $market_date
order by list_position($models, model)
