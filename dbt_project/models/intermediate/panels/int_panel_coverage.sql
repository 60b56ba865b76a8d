{{ config(materialized='ephemeral') }}

with filled as (
    select * from {{ ref('int_panel_filled') }}
),

observations as not materialized (
    select
        study,
        series,
        unnest(observed_periods) as period
    from filled
),

panel_sizes as (
    select
        study,
        count(*) as series_count
    from filled
    group by study
),

period_counts as (
    select
        study,
        period,
        count(*) as price_count
    from observations
    group by all
),

-- A trading period is one in which at least half of the series have a price.
trading_periods as (
    select
        period_counts.study,
        period_counts.period,
        count(*) over (partition by period_counts.study) as trading_period_count
    from period_counts
    inner join panel_sizes on period_counts.study = panel_sizes.study
    where period_counts.price_count * 2 >= panel_sizes.series_count
)

select
    observations.study,
    observations.series,
    trading_periods.trading_period_count,
    (trading_periods.trading_period_count - count(*))
    / trading_periods.trading_period_count as missing_fraction
from observations
inner join trading_periods
    on observations.study = trading_periods.study and observations.period = trading_periods.period
group by observations.study, observations.series, trading_periods.trading_period_count
