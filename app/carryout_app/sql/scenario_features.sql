-- Parameters: $1 study.
select
    study,
    feature,
    label,
    kind,
    commodity,
    region,
    bushels_per_tonne,
    first_report_date,
    break_date,
    is_fundamental,
    is_core,
    is_always_kept,
    is_pinned
from study_features
where study = $1
