with scores as (
    {{ read_task_output('int_cluster_fits', 'scores') }}
)

select
    study,
    series,
    component,
    score
from scores
order by study, series, component
