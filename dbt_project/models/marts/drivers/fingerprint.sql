with effects as (
    {{ read_task_output('int_driver_fits', 'effects') }}
)

select
    study,
    spread,
    effect,
    feature,
    other_feature,
    value
from effects
order by study, spread, effect, feature, other_feature
