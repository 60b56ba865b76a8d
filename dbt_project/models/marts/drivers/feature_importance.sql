with importances as (
    {{ read_task_output('int_driver_fits', 'importance') }}
)

select
    study,
    spread,
    method,
    feature,
    importance,
    std_error,
    rank
from importances
order by study, spread, method, feature
