select
    feature as _feature,
    other_feature as _other_feature,
    surfaces.feature_value,
    surfaces.other_feature_value,
    surfaces.prediction,
    surfaces.interaction,
    surfaces.lower as _lower,
    surfaces.upper as _upper,
    surfaces.other_lower as _other_lower,
    surfaces.other_upper as _other_upper
from dependence_surfaces as surfaces
inner join fingerprint using (study, spread, feature, other_feature)
where study = $study and spread = $spread
order by
    fingerprint.value desc,
    feature asc,
    other_feature asc,
    surfaces.feature_value asc,
    surfaces.other_feature_value asc
