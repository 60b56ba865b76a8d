with studies as (
    select * from {{ ref('stg_panel_studies') }}
),

members as (
    select * from {{ ref('int_panel_frequencies') }}
),

spans as (
    select * from {{ ref('int_panel_spans') }}
),

filled as (
    select * from {{ ref('int_panel_filled') }}
),

coverage as (
    select * from {{ ref('int_panel_coverage') }}
),

probable_splits as (
    select * from {{ ref('int_probable_splits') }}
),

series_statistics as (
    select
        members.study,
        members.series,
        members.frequency,
        studies.kind,
        spans.first_period,
        spans.last_period,
        spans.start_period,
        spans.end_period,
        spans.end_period - spans.start_period + 1 as period_count,
        period_count - len(filled.observed_periods) as interpolated_period_count,
        period_count - coverage.trading_period_count as non_trading_period_count,
        coalesce(coverage.missing_fraction, 1) as missing_fraction,
        {{ get_period_start_date('spans.first_period', 'members.frequency') }} as first_date,
        {{ get_period_start_date('spans.last_period', 'members.frequency') }} as last_date,
        filled.prices[1] as base_price,
        exists(
            select 1 from probable_splits
            where
                probable_splits.series = members.series
                and probable_splits.date
                > {{ get_period_start_date('spans.start_period', 'members.frequency') }}
                and probable_splits.date
                < {{ get_period_start_date('(spans.end_period + 1)', 'members.frequency') }}
        ) as has_probable_split,
        {{ is_constant_range('list_min(filled.prices)', 'list_max(filled.prices)') }}
            as is_constant,
        studies.hrp_on = 'returns'
        and coalesce(list_stddev_pop({{ compute_log_returns('filled.prices') }}), 0) < 1e-12
            as has_invalid_returns
    from members
    inner join studies on members.study = studies.study
    left join spans on members.study = spans.study and members.series = spans.series
    left join filled on members.study = filled.study and members.series = filled.series
    left join coverage on members.study = coverage.study and members.series = coverage.series
)

select
    study,
    series,
    frequency,
    start_period,
    end_period,
    period_count,
    interpolated_period_count,
    non_trading_period_count,
    missing_fraction,
    first_date,
    last_date,
    base_price,
    case
        when first_period is null then 'no_prices'
        when first_period > start_period then 'starts_late'
        when last_period < end_period then 'ends_early'
        when missing_fraction > 0.1 then 'missing_prices'
        when has_probable_split then 'probable_split'
        when is_constant then 'constant'
        when kind = 'amplitude' and base_price <= 0 then 'non_positive_base'
        when has_invalid_returns then 'invalid_returns'
    end as exclusion_code
from series_statistics
