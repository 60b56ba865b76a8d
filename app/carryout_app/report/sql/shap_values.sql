select
    feature,
    date,
    feature_value,
    feature_quantile,
    shap_value as effect,
    hash(date) % 101 / 100 as _jitter
from shap_values
where study = $study and spread = $spread
order by avg(abs(shap_value)) over (partition by feature) desc, feature asc, date asc
