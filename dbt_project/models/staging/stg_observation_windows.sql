with observation_windows as (
    select * from {{ source('settings', 'observation_windows') }}
)

select
    commodity,
    spread,
    contract_year,
    window_start_date,
    window_end_date,
    window_day_count,
    notice_date,
    effective_date,
    decrease_threshold_pct,
    increase_threshold_pct,
    step_per_day
from observation_windows
