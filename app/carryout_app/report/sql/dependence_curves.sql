select
    feature as _feature,
    curves.feature_value,
    curves.prediction,
    curves.linear_fit
from dependence_curves as curves
inner join main_features using (study, spread, feature)
where study = $study and spread = $spread
order by main_features.rank, feature, curves.feature_value
