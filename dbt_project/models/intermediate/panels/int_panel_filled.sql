with spans as (
    select * from {{ ref('int_panel_spans') }}
    where covers_window
),

observations as (
    select
        study,
        series,
        list(period) as periods,
        list(value) as prices
    from {{ ref('int_panel_prices') }}
    group by all
),

sorted_observations as (
    select
        spans.*,
        list_grade_up(observations.periods) as sort_indices,
        list_select(observations.periods, sort_indices) as periods,
        list_select(observations.prices, sort_indices) as prices
    from spans
    inner join observations
        on spans.study = observations.study and spans.series = observations.series
),

-- Interpolate linearly on each segment between consecutive observations. The inner lambda
-- captures one segment, not the lists, because DuckDB copies a captured list for every element.
interpolated as (
    select
        *,
        list_transform(
            range(1, len(periods)),
            lambda i: {
                'price': prices[i],
                'price_change': prices[i + 1] - prices[i],
                'period_count': periods[i + 1] - periods[i]
            }
        ) as segments,
        flatten(list_transform(
            segments,
            lambda segment: list_transform(
                range(segment['period_count']),
                lambda j: segment['price'] + segment['price_change'] * j / segment['period_count']
            )
        )) || prices[-1:] as filled_prices
    from sorted_observations
)

select
    study,
    series,
    list_filter(periods, lambda p: p between start_period and end_period) as observed_periods,
    filled_prices[start_period - first_period + 1:end_period - first_period + 1] as prices
from interpolated
