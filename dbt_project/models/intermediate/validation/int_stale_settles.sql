{% set tracking_error_multiple = 12 %}
{% set default_tracking_error = 0.005 %}
{% set min_curve_move = 0.003 %}

with changes as (
    select * from {{ ref('int_settle_changes') }}
),

runs as (
    select
        *,
        -- The first date of the run of equal settles that the row belongs to.
        max(date) filter (log_change is distinct from 0) over by_contract as run_start_date,
        sqrt(
            avg((log_change - curve_move) ** 2) filter (log_change != 0)
                over (by_contract rows 19 preceding)
        ) as tracking_error
    from changes
    window by_contract as (partition by instrument_id order by date)
),

repeats as (
    select
        runs.instrument_id,
        runs.date,
        runs.volume,
        runs.delivery_start_date,
        runs.is_confirmed,
        runs.price_floor,
        runs.log_price,
        runs.run_start_date,
        runs.curve_level - run_starts.curve_level as missed_move,
        coalesce(run_starts.tracking_error, {{ default_tracking_error }}) as tracking_error,
        row_number() over (partition by runs.instrument_id, runs.run_start_date order by runs.date)
            as repeat_count
    from runs
    inner join runs as run_starts
        on runs.instrument_id = run_starts.instrument_id and runs.run_start_date = run_starts.date
    where runs.log_change = 0
),

-- One unchanged settle is common, so the tolerance starts high and falls with each repeat. A run
-- stays stale even if the curve returns to its level.
tested_repeats as (
    select
        *,
        bool_or(
            abs(missed_move) > greatest(
                {{ tracking_error_multiple }} * tracking_error / repeat_count, {{ min_curve_move }}
            )
        ) over (partition by instrument_id, run_start_date order by date) as is_stale
    from repeats
)

select
    instrument_id,
    date,
    exp(log_price + missed_move) + price_floor as expected_value
from tested_repeats
where
    is_stale
    and not is_confirmed
    -- A distant contract without trades has a nominal price, which has_no_volume marks.
    and (volume is distinct from 0 or delivery_start_date - date <= 365)
