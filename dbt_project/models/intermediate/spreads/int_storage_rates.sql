with rates as (
    select * from {{ ref('stg_storage_rates') }}
),

observation_windows as (
    select * from {{ ref('stg_observation_windows') }}
),

gaps as (
    select
        commodity,
        end_date,
        lead(start_date, 1, date '9999-12-31') over (partition by commodity order by start_date)
            as next_start_date
    from rates
    qualify end_date + 1 < next_start_date
)

select
    commodity,
    announcement_date,
    start_date,
    rate_per_day
from rates

union all
select
    gaps.commodity,
    -- The market prices a window's result from its notice, weeks before the rate starts.
    coalesce(observation_windows.notice_date, gaps.end_date) as announcement_date,
    gaps.end_date + 1 as start_date,
    null as rate_per_day
from gaps
left join observation_windows
    on
        gaps.commodity = observation_windows.commodity
        and gaps.end_date + 1 = observation_windows.effective_date
