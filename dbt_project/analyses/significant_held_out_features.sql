-- Features whose held-out permutation importance (MDA) exceeds two standard errors.
select
    importance.study,
    importance.spread,
    features.label,
    round(importance.importance, 3) as log_loss_increase,
    round(importance.importance / importance.std_error, 1) as t_statistic
from {{ ref('feature_importance') }} as importance
inner join {{ ref('study_features') }} as features
    on importance.study = features.study and importance.feature = features.feature
where importance.method = 'mda' and importance.importance > 2 * importance.std_error
order by importance.study, importance.spread, importance.rank
