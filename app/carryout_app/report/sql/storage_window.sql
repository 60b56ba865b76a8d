-- The latest window, until its rate takes effect.
select
    date,
    daily_pct_full_carry,
    mean_pct_full_carry,
    decrease_threshold_pct,
    increase_threshold_pct,
    spread || ' ' || contract_year as _spread,
    window_end_date as _window_end_date,
    effective_date as _effective_date,
    implied_rate_per_day as _implied_rate_per_day,
    current_rate_per_day as _current_rate_per_day
from storage_rate_windows
where commodity = $commodity and $as_of between date and effective_date
qualify window_end_date = max(window_end_date) over ()
order by date desc
