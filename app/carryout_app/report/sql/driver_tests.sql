select
    feature,
    verdict,
    gain,
    gain_low,
    gain_high,
    skill_with,
    skill_without,
    years
from driver_tests
where study = $study and spread = $spread
order by feature
