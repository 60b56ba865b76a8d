{{ config(materialized='ephemeral') }}

with studies as (
    select * from {{ ref('stg_panel_studies') }}
),

matches as (
    select * from {{ ref('int_panel_matches') }}
    where series is not null and not is_excluded
),

sizes as (
    select * from {{ ref('int_panel_sizes') }}
),

features as (
    select * from {{ ref('series_features') }}
),

valid_counts as (
    select
        study,
        count(*) filter (exclusion_code is null) as series_count,
        max(period_count) as period_count
    from {{ ref('int_panel_series') }}
    group by study
),

fits as (
    select
        study,
        method,
        count(*) as cluster_count,
        max(series_count) as max_cluster_size,
        sum(series_count)::integer as series_count
    from {{ ref('cluster_profiles') }}
    group by all
),

skipped_studies as (
    select
        studies.study,
        sizes.rejection_reason,
        len(sizes.series_names) as matched_series_count,
        valid_counts.series_count as valid_series_count,
        greatest(studies.k, 2) as min_series_count,
        case
            when sizes.rejection_reason is not null then 'panel_too_large'
            when sizes.study is null then 'panel_all_series_excluded'
            when valid_counts.period_count < 3 then 'panel_too_few_periods'
            when valid_counts.series_count < min_series_count then 'panel_too_few_series'
            else 'panel_no_informative_features'
        end as issue_code
    from studies
    left join sizes on studies.study = sizes.study
    left join valid_counts on studies.study = valid_counts.study
    semi join matches on studies.study = matches.study
    anti join fits on studies.study = fits.study
)

select
    'error' as severity,
    issue_code,
    study,
    study as subject,
    'Not run: ' || case issue_code
        when 'panel_too_large' then rejection_reason
        when 'panel_all_series_excluded'
            then 'The exclude setting removes every matched series. Correct studies.yml.'
        when 'panel_too_few_periods'
            then
                'The series have fewer than 3 periods in common. '
                || 'Widen start and end, or ingest more prices.'
        when 'panel_too_few_series'
            then
                format(
                    'Only {} of the {} matched series are valid, and the study requires {}. '
                    || 'Ingest or list more series, change start and end, or lower k.',
                    valid_series_count, matched_series_count, min_series_count
                )
        else 'Every feature is constant or undefined across the series. '
            || 'List other features or series.'
    end as message
from skipped_studies

union all

select
    'warning' as severity,
    'cluster_count_below_k' as issue_code,
    fits.study,
    fits.study as subject,
    format(
        'k is {}, but method {} can distinguish only {} clusters.',
        studies.k, fits.method, fits.cluster_count
    ) as message
from fits
inner join studies on fits.study = studies.study
where fits.cluster_count < studies.k

union all

select
    'warning' as severity,
    'cluster_sizes_unbalanced' as issue_code,
    fits.study,
    fits.study as subject,
    format(
        'Method {} separates only outliers: {} of the {} series are in one cluster. '
        || 'Exclude the outliers, raise k, or set linkage to ward.',
        fits.method, fits.max_cluster_size, fits.series_count
    ) as message
from fits
inner join studies on fits.study = studies.study
where studies.linkage != 'ward'
    and fits.cluster_count > 1
    and fits.max_cluster_size > 0.9 * fits.series_count

union all

select
    'info' as severity,
    if(bool_or(value is null), 'panel_feature_undefined', 'panel_feature_constant') as issue_code,
    study,
    study as subject,
    format(
        'Feature {} is excluded: it is {}.',
        feature,
        coalesce('undefined for ' || min(series) filter (value is null), 'equal for all series')
    ) as message
from features
where z_score is null
group by study, feature
