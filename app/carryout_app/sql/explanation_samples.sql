-- One spread's SHAP values: a row per sample, with lists ordered by feature.
-- Parameters: $1 study, $2 spread.
select
    shap_values.contract_year,
    shap_values.date,
    shap_values.base_value,
    list(study_features.label order by shap_values.feature) as labels,
    list(coalesce(shap_values.feature_value, 'NaN') order by shap_values.feature) as feature_values,
    list(shap_values.shap_value order by shap_values.feature) as shap_values
from shap_values
inner join study_features using (study, feature)
where shap_values.study = $1 and shap_values.spread = $2
group by shap_values.contract_year, shap_values.date, shap_values.base_value
order by shap_values.contract_year, shap_values.date
