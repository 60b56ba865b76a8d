with observation_windows as (
    select * from {{ ref('stg_observation_windows') }}
),

pairs as (
    select * from {{ ref('int_contract_pairs') }}
),

spreads as (
    select * from {{ ref('calendar_spreads') }}
),

rates as (
    select * from {{ ref('int_storage_rates') }}
),

floors as (
    select * from {{ ref('stg_storage_rate_floors') }}
),

window_quotes as (
    select
        observation_windows.*,
        spreads.date,
        spreads.value,
        spreads.near_settle,
        spreads.interest_rate_pct,
        pairs.storage_end_date - pairs.storage_start_date as storage_day_count,
        (
            select arg_max_null(rates.rate_per_day, rates.start_date) from rates
            where
                rates.commodity = spreads.commodity
                and rates.start_date <= spreads.date
                -- A rate without an announcement of its own is known on the day that it starts.
                and (
                    rates.announcement_date < spreads.date
                    or rates.announcement_date = rates.start_date
                )
        ) as current_rate_per_day,
        (
            select coalesce(arg_max(floors.rate_per_day, floors.start_date), 0) from floors
            where
                floors.commodity = spreads.commodity
                and floors.start_date <= observation_windows.effective_date
                and floors.announcement_date < spreads.date
        ) as min_rate_per_day
    from observation_windows
    inner join pairs using (commodity, spread, contract_year)
    inner join spreads using (commodity, spread, contract_year)
    where
        spreads.date between observation_windows.window_start_date
        and observation_windows.window_end_date
),

daily_percentages as (
    select
        *,
        -100 * value / nullif({{ compute_full_carry(
            'current_rate_per_day * storage_day_count', 'storage_day_count',
            'near_settle', 'interest_rate_pct'
        ) }}, 0) as daily_pct_full_carry
    from window_quotes
),

running_means as (
    select
        *,
        -- Round off the floating-point error, so that a mean at a threshold compares equal to it.
        round(list_avg(list(daily_pct_full_carry) over elapsed_days), 8) as mean_pct_full_carry,
        count(*) over elapsed_days as observed_day_count
    from daily_percentages
    where daily_pct_full_carry is not null
    window elapsed_days as (partition by commodity, spread, contract_year order by date)
)

select
    commodity,
    spread,
    contract_year,
    date,
    mean_pct_full_carry,
    round(greatest(min_rate_per_day, current_rate_per_day + case
        when mean_pct_full_carry >= increase_threshold_pct then step_per_day
        when mean_pct_full_carry <= decrease_threshold_pct then -step_per_day
        else 0
    end), 8) as implied_rate_per_day,
    window_start_date,
    window_end_date,
    effective_date,
    current_rate_per_day,
    min_rate_per_day,
    decrease_threshold_pct,
    increase_threshold_pct,
    daily_pct_full_carry,
    observed_day_count::integer as observed_day_count,
    window_day_count
from running_means
order by commodity, date
