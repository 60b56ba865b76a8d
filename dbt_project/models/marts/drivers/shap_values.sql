with sampled_shap_values as (
    {{ read_task_output('int_driver_fits', 'swarm') }}
)

select
    study,
    spread,
    feature,
    contract_year,
    date,
    feature_value,
    case
        when feature_value is not null then percent_rank() over (
                partition by study, spread, feature, feature_value is null order by feature_value
            )
    end as feature_quantile,
    shap_value,
    base_value
from sampled_shap_values
order by study, spread, feature, contract_year, date
