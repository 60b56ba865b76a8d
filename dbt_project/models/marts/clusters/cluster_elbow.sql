with elbow as (
    {{ read_task_output('int_cluster_fits', 'elbow') }}
)

select
    study,
    k,
    distortion,
    silhouette,
    is_chosen
from elbow
order by study, k
