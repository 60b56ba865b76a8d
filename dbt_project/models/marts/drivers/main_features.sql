with consensus_ranks as (
    {{ read_task_output('int_driver_fits', 'consensus') }}
)

select
    study,
    spread,
    feature,
    mean_rank,
    rank,
    cluster,
    is_main,
    is_significant
from consensus_ranks
order by study, spread, feature
