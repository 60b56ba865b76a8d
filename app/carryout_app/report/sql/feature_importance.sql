select
    feature,
    consensus.cluster,
    scores.importance,
    scores.std_error,
    scores.rank,
    method as _method,
    weighted_tau.tau as _tau,
    consensus.is_significant as _is_significant,
    scores.importance - scores.std_error as _low,
    scores.importance + scores.std_error as _high
from feature_importance as scores
inner join main_features as consensus using (study, spread, feature)
left join weighted_tau using (study, spread, method)
where study = $study and spread = $spread
order by consensus.rank, feature
