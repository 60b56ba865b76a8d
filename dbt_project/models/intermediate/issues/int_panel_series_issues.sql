{{ config(materialized='ephemeral') }}

with members as (
    select * from {{ ref('int_panel_series') }}
),

paths as (
    select * from {{ ref('int_study_paths') }}
),

duplicates as (
    select
        study,
        series,
        min(series) over (
            partition by study, hash(list_transform(path, lambda x: round(x, 9)))
        ) as original_series
    from paths
    qualify series != original_series
)

select
    'warning' as severity,
    'series_excluded_' || exclusion_code as issue_code,
    study,
    series as subject,
    format('{} is excluded from study {}: ', series, study) || case exclusion_code
        when 'no_prices' then 'it has no price between the study''s start and end.'
        when 'starts_late'
            then format('its prices start on {}. Set a later start to include it.', first_date)
        when 'ends_early'
            then format('its prices end on {}. Set an earlier end to include it.', last_date)
        when 'missing_prices'
            then
                printf(
                    'it has no price in %.1f%% of the trading periods, and the limit is 10%%.',
                    100 * missing_fraction
                )
        when 'probable_split'
            then 'it has a probable split. Its probable_split issue gives the fix.'
        when 'constant' then 'its price is constant.'
        when 'non_positive_base'
            then 'its base price is ' || base_price || ', and indexing requires a positive one.'
        when 'invalid_returns'
            then 'hrp_on: returns requires positive prices and non-constant returns.'
    end as message
from members
where exclusion_code is not null

union all

select
    'info' as severity,
    'series_interpolated' as issue_code,
    study,
    series as subject,
    format(
        'In study {}, {} of the {} {}s of {} have no price and are interpolated.',
        study, interpolated_period_count, period_count, frequency, series
    ) as message
from members
where exclusion_code is null and missing_fraction > 0

union all

select
    'warning' as severity,
    'series_duplicated' as issue_code,
    study,
    series as subject,
    format(
        '{} duplicates {} in study {}. Both are included, and are in the same cluster.',
        series, original_series, study
    ) as message
from duplicates
