-- List functions sum in list order, so the values do not depend on the thread count.
-- noqa: disable=RF05
{{ config(materialized='view', meta={'is_expensive': true}) }}
{% set sigma_multiples = [0.5, 1, 1.5, 2, 2.5, 3, 5] %}

with paths as (
    select * from {{ ref('int_window_paths') }}
    where kind = 'features'
),

moments as (
    select
        study,
        window_id,
        series,
        path,
        len(path) as period_count,
        list_aggregate(path, 'kahan_sum') as path_sum,
        path_sum / period_count as mean,
        list_stddev_pop(path) as sigma
    from paths
),

-- Each list has its own CTE: inside a lambda, an alias would be evaluated once per element.
signed_paths as (
    select
        *,
        list_transform(path, lambda x: sign(x - mean)) as sides
    from moments
),

runs as (
    select
        *,
        list_filter(
            generate_series(0, period_count), lambda i: sides[i] is distinct from sides[i + 1]
        ) as run_ends
    from signed_paths
),

-- A run is a sequence of values on one side of the mean. Its length is negative below the mean.
path_statistics as (
    select
        *,
        list_transform(
            range(2, len(run_ends) + 1),
            lambda i: (run_ends[i] - run_ends[i - 1]) * sides[run_ends[i]]
        ) as run_lengths,
        list_transform(path, lambda x: abs(x - mean)) as deviations_0,
        {% for multiple in sigma_multiples %}
            list_filter(deviations_{{ loop.index0 }}, lambda x: x > {{ multiple }} * sigma)
                as deviations_{{ loop.index }},
        {% endfor %}
        12 * (list_inner_product(path, range(period_count)) - path_sum * (period_count - 1) / 2)
        / (period_count * period_count * period_count - period_count) as slope
    from runs
)

select
    study,
    window_id,
    series,
    path_sum as sum_values,
    mean,
    list_median(path) as median,
    sigma as standard_deviation,
    list_skewness(path) as skewness,
    list_kurtosis(path) as kurtosis,
    (list_position(path, 1) - 1) / period_count as first_location_of_maximum,
    (list_position(path, 0) - 1) / period_count as first_location_of_minimum,
    greatest(list_max(run_lengths), 0) as longest_strike_above_mean,
    greatest(-list_min(run_lengths), 0) as longest_strike_below_mean,
    list_sum(list_transform(run_lengths, lambda x: greatest(x, 0)))::bigint as count_above_mean,
    list_sum(list_transform(run_lengths, lambda x: greatest(-x, 0)))::bigint as count_below_mean,
    {% for multiple in sigma_multiples %}
        len(deviations_{{ loop.index }}) / period_count
            as "ratio_beyond_r_sigma__r_{{ multiple }}",
    {% endfor %}
    slope as "linear_trend__attr_""slope""",
    mean - slope * (period_count - 1) / 2 as "linear_trend__attr_""intercept"""
from path_statistics
