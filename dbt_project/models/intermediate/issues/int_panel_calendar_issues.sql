{{ config(materialized='ephemeral') }}

with studies as (
    select * from {{ ref('stg_panel_studies') }}
),

panels as (
    select * from {{ ref('cluster_panels') }}
),

spans as (
    select * from {{ ref('int_panel_spans') }}
),

members as (
    select * from {{ ref('int_panel_series') }}
),

frequencies as (
    select * from {{ ref('int_panel_frequencies') }}
),

-- Where another series extends beyond a window boundary, name one series that sets the boundary.
boundaries as (
    select
        study,
        end_period,
        case
            when min(first_requested_period) < start_period
                then min(series) filter (first_period = start_period)
        end as late_series,
        case
            when max(last_period) > end_period then min(series) filter (last_period = end_period)
        end as early_series
    from spans
    group by study, start_period, end_period
)

select
    'warning' as severity,
    'panel_window_shortened' as issue_code,
    panels.study,
    panels.study as subject,
    concat(
        'The available prices limit the window to ',
        panels.start_date, ' through ', panels.end_date, '.',
        ' The first price of ' || boundaries.late_series || ' sets the start.',
        ' The last price of ' || boundaries.early_series || ' sets the end.'
    ) as message
from panels
inner join studies on panels.study = studies.study
inner join boundaries on panels.study = boundaries.study
where panels.start_date > studies.start_date
    or boundaries.end_period + 1
    < {{ get_period_index('(studies.end_date + 1)', 'panels.frequency') }}
    or coalesce(boundaries.late_series, boundaries.early_series) is not null

union all

select distinct
    if(non_trading_period_count > period_count / 10, 'warning', 'info') as severity,
    'panel_periods_interpolated' as issue_code,
    study,
    study as subject,
    format(
        'Most series have no price in {} of the window''s {} {}s, as on a holiday. '
        || 'The missing prices are interpolated.',
        non_trading_period_count, period_count, frequency
    ) as message
from members
where exclusion_code is null and non_trading_period_count > 0

union all

select
    'warning' as severity,
    'panel_mixed_frequencies' as issue_code,
    study,
    study as subject,
    format(
        'The series have different frequencies, so prices are averaged by {}, the frequency of {}.',
        frequency, min(series) filter (series_frequency = frequency)
    ) as message
from frequencies
group by study, frequency
having count(distinct series_frequency) > 1
