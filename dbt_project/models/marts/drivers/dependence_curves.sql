with curves as (
    {{ read_task_output('int_driver_fits', 'curves') }}
)

select
    study,
    spread,
    feature,
    feature_value,
    share_of_days,
    prediction,
    linear_fit
from curves
order by study, spread, feature, feature_value
