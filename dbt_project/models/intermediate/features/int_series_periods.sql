-- One stray row shortens at most two gaps, so the longest of three is a regular one.
{% set min_gap_count = 3 %}

with settings as (
    select * from {{ ref('stg_spread_settings') }}
),

frequencies as (
    select * from {{ ref('publication_frequencies') }}
),

schedules as (
    select * from {{ ref('publication_schedules') }}
),

position_values as (
    select * from {{ ref('int_position_values') }}
),

gaps as (
    select
        series,
        date,
        date - lag(date) over (partition by series order by date) as gap_days
    from {{ ref('int_series_vintages') }}
    where vintage_index = 1
),

-- The windows end at the current row, so a later row never changes an earlier one. The median of
-- the last five gaps follows a series that becomes less frequent. Negating the gaps selects the
-- upper of two middle values.
typical_gaps as (
    select
        series,
        date,
        count(gap_days) over all_rows as gap_count,
        greatest(
            -quantile_disc(-gap_days, 0.5) over all_rows,
            -quantile_disc(-gap_days, 0.5) over recent_rows
        ) as median_gap_days,
        case
            when gap_count = {{ min_gap_count }} then max(gap_days) over all_rows
            when gap_count > {{ min_gap_count }} then median_gap_days
        end as typical_gap_days
    from gaps
    window
        all_rows as (partition by series order by date rows unbounded preceding),
        recent_rows as (partition by series order by date rows 4 preceding)
),

observations as (
    select
        typical_gaps.series,
        typical_gaps.date,
        position_values.available_date as position_available_date,
        coalesce(
            settings.frequency[typical_gaps.series],
            schedules.frequency,
            if(position_available_date is null, frequencies.frequency, 'week')
        ) as frequency,
        settings.date_convention[typical_gaps.series] = 'period_end' as is_dated_at_end,
        settings.publication_lag_days[typical_gaps.series] as declared_lag_days
    from typical_gaps
    cross join settings
    left join schedules on typical_gaps.series = schedules.series
    left join position_values
        on typical_gaps.series = position_values.series and typical_gaps.date = position_values.date
    asof left join frequencies on typical_gaps.typical_gap_days <= frequencies.max_gap_days
),

periods as (
    select
        observations.series,
        observations.date,
        observations.position_available_date,
        observations.declared_lag_days,
        (frequencies.period_days + 30.5 * frequencies.period_months)::integer as period_days,
        if(
            observations.is_dated_at_end,
            observations.date + 1,
            (observations.date + to_months(frequencies.period_months))::date
            + frequencies.period_days
        ) as next_period_start_date,
        coalesce(
            observations.declared_lag_days,
            series_schedules.lag_days,
            group_schedules.lag_days,
            frequencies.lag_days
        ) as lag_days
    from observations
    inner join frequencies on observations.frequency = frequencies.frequency
    left join schedules as series_schedules
        on observations.series = series_schedules.series
            and observations.frequency = series_schedules.frequency
    left join schedules as group_schedules
        on split_part(observations.series, '/', 1) || '/*' = group_schedules.series
            and observations.frequency = group_schedules.frequency
)

select
    series,
    date,
    period_days,
    if(
        position_available_date is null,
        max(next_period_start_date + lag_days) over (partition by series order by date),
        greatest(position_available_date, next_period_start_date + declared_lag_days)
    ) as estimated_release_date
from periods
