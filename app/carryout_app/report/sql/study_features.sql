select
    features.feature,
    coalesce(series_catalog.unique_label, features.label) as label,
    features.kind
from study_features as features
left join series_catalog on features.feature = 'series:' || series_catalog.series
where features.study = $study
