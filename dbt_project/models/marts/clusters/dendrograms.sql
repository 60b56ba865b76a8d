with dendrogram as (
    {{ read_task_output('int_cluster_fits', 'dendrogram') }}
)

select
    study,
    method,
    step,
    left_id,
    right_id,
    height,
    series_count,
    left_position,
    right_position,
    left_height,
    right_height
from dendrogram
order by study, method, step
