with taus as (
    {{ read_task_output('int_driver_fits', 'taus') }}
)

select
    study,
    spread,
    method,
    tau
from taus
order by study, spread, method
