-- noqa: disable=RF05,RF06
{{ config(materialized='view', meta={'is_expensive': true}) }}

with requested_features as (
    select * from {{ ref('int_requested_features') }}
    where feature_set = 'dynamics'
),

paths as (
    select * from {{ ref('int_window_paths') }}
    where study in (select requested_features.study from requested_features)
),

calendars as (
    select
        windows.study,
        windows.window_id,
        frequencies.periods_per_year,
        windows.dates
    from {{ ref('int_panel_windows') }} as windows
    inner join {{ ref('cluster_panels') }} as panels on windows.study = panels.study
    inner join {{ ref('frequencies') }} as frequencies on panels.frequency = frequencies.frequency
),

path_statistics as (
    select
        paths.*,
        calendars.periods_per_year,
        calendars.dates,
        len(paths.path) as period_count,
        list_avg(paths.path) as mean,
        list_stddev_pop(paths.path) as sigma,
        {{ compute_differences('paths.path') }} as differences,
        {{ compute_log_returns('paths.prices') }} as log_returns,
        (paths.path[-1] - paths.path[1]) / (period_count - 1) as drift
    from paths
    inner join calendars on paths.study = calendars.study and paths.window_id = calendars.window_id
),

centred_paths as (
    select
        *,
        list_transform(path, lambda x: x - mean) as deviations,
        -- A linear path's differences vary only by rounding error, so it has no residuals.
        case
            when list_stddev_pop(differences) > 1e-12
                then list_transform(differences, lambda x: x - drift)
        end as residuals,
        list_transform(dates[2:], lambda period_date: month(period_date)) as months,
        list_transform(
            range(1, 13),
            lambda m: list_where(residuals, list_transform(months, lambda x: x = m))
        ) as residuals_by_month
    from path_statistics
)

select
    study,
    window_id,
    series,
    list_avg(list_transform(differences, lambda x: abs(x))) as mean_abs_change,
    sqrt(list_inner_product(differences, differences)) / sigma as "cid_ce__normalize_True",
    {{ compute_autocorrelation('deviations', 1) }} as autocorrelation__lag_1,
    {{ compute_autocorrelation('deviations', 6) }} as autocorrelation__lag_6,
    list_inner_product(deviations, range(period_count))
    / (period_count * sigma * sqrt((period_count * period_count - 1) / 12))
        as "linear_trend__attr_""rvalue""",
    list_stddev_samp(log_returns) * sqrt(periods_per_year) as volatility,
    {{ compute_autocorrelation('residuals', 1) }} as momentum,
    if(
        periods_per_year > 1 and period_count > 2 * periods_per_year,
        list_sum(list_transform(residuals_by_month, lambda x: len(x) * list_avg(x) ^ 2))
        / list_inner_product(residuals, residuals),
        null
    ) as seasonality,
    -- sqlfluff cannot parse a lambda of two arguments.
    {{ compute_max_drawdown('prices') }} as max_drawdown -- noqa
from centred_paths
