select
    feature,
    other_feature,
    case effect when 'linear' then 'Linear' when 'nonlinear' then 'Non-linear' else 'Pairwise' end
        as category,
    value as size
from fingerprint
where study = $study and spread = $spread
order by sum(value) over (partition by feature, other_feature) desc, feature asc, effect asc
