{{ config(materialized='ephemeral') }}

with year_counts as (
    select
        study,
        spread,
        count(distinct contract_year) filter (where is_expired) as expired_year_count,
        count(report_date) > 0 as has_reports
    from {{ ref('spread_samples') }}
    group by study, spread
),

fits as (
    select * from {{ ref('int_driver_fits') }}
),

gains as (
    {{ read_task_output('int_driver_fits', 'gain') }}
),

ranked_features as (
    {{ read_task_output('int_driver_fits', 'consensus') }}
),

reported_ratios as (
    select * from {{ ref('study_features') }}
    where first_report_date is not null
)

select
    'warning' as severity,
    'insufficient_driver_years' as issue_code,
    year_counts.study,
    year_counts.study || ' ' || year_counts.spread as subject,
    format(
        'No drivers: they require {} expired contract years with prices{}, and '
        || 'there are {}. Ingest earlier years.',
        requirements.min_driver_years,
        if(year_counts.has_reports, ' and WASDE reports', ''),
        year_counts.expired_year_count
    ) as message
from year_counts
cross join {{ ref('int_model_requirements') }} as requirements
where year_counts.expired_year_count < requirements.min_driver_years

union all
select
    'warning' as severity,
    'weak_drivers' as issue_code,
    study,
    study || ' ' || spread as subject,
    format(
        'Weak drivers: on held-out years the decile classifier was not clearly better than '
        || 'the seasonal or the uniform baseline (gain in log loss {:.2f}, standard error {:.2f}). '
        || 'Its ranking of the features may be noise.',
        gain, std_error
    ) as message
from gains
where gain <= std_error

union all
select
    'info' as severity,
    'driver_feature_excluded' as issue_code,
    fits.study,
    fits.study || ' ' || reported_ratios.feature as subject,
    format(
        'Excluded from the drivers of {}: it has no value in an expired contract year.',
        string_agg(fits.spread, ', ' order by fits.spread)
    ) as message
from fits
inner join reported_ratios on fits.study = reported_ratios.study
anti join ranked_features
    on
        fits.study = ranked_features.study
        and fits.spread = ranked_features.spread
        and reported_ratios.feature = ranked_features.feature
group by fits.study, reported_ratios.feature
