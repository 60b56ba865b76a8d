select
    horizon,
    baseline,
    skill,
    skill_low,
    skill_high,
    coverage_80,
    coverage_90,
    years,
    verdict
from risk_track_record
where study = $study and spread = $spread
order by list_position($horizons, horizon), baseline
