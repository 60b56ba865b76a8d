-- The spreads that have SHAP values.
select distinct
    study,
    spread
from shap_values
order by study, spread
