with variance as (
    {{ read_task_output('int_cluster_fits', 'variance') }}
)

select
    study,
    component,
    variance_ratio,
    sum(variance_ratio) over (partition by study order by component) as cumulative_ratio,
    is_kept
from variance
order by study, component
