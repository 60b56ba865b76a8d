with surfaces as (
    {{ read_task_output('int_driver_fits', 'surfaces') }}
)

select
    study,
    spread,
    feature,
    other_feature,
    feature_value,
    lower,
    upper,
    other_feature_value,
    other_lower,
    other_upper,
    prediction,
    interaction
from surfaces
order by study, spread, feature, other_feature, feature_value, other_feature_value
