with studies as (
    select * from {{ ref('int_spread_studies') }}
    where study in (select samples.study from {{ ref('spread_samples') }} as samples)
),

features as (
    select
        *,
        min(first_report_date) over (partition by study) as first_study_report_date
    from {{ ref('study_features') }}
    where study in (select studies.study from studies)
),

feature_values as (
    select * from {{ ref('spread_features') }}
),

split_series as (
    select
        study,
        'series:' || series as feature,
        series,
        probable_split_date
    from {{ ref('int_study_series') }}
    where probable_split_date is not null
),

pinned_features as (
    select
        study,
        unnest(main_features) as feature
    from studies
),

issues as (
    select
        if(is_core, 'warning', 'info') as severity,
        'ratio_not_reported' as issue_code,
        study,
        feature,
        format('Excluded: no ingested WASDE report contains {}.', label) as message
    from features
    where kind = 'ratio' and first_report_date is null

    union all
    select
        'info' as severity,
        'ratio_starts_late' as issue_code,
        study,
        feature,
        format('Missing before {}, the first WASDE report that contains it.', first_report_date)
            as message
    from features
    where first_report_date > first_study_report_date

    union all
    select
        'info' as severity,
        'ratio_series_break' as issue_code,
        study,
        feature,
        'Excluded from the fundamentals and carryout models that are trained after '
        || break_date || ': a revision by USDA on that date is a structural break in the series.'
            as message
    from features
    where break_date is not null and first_report_date is not null

    union all
    select
        'warning' as severity,
        'series_not_available' as issue_code,
        features.study,
        features.feature,
        format('Excluded: no series named {} has values on the study''s dates.', features.label)
            as message
    from features
    anti join feature_values using (study, feature)
    anti join split_series using (study, feature)
    where features.kind = 'series'

    union all
    select
        'warning' as severity,
        'series_excluded_for_split' as issue_code,
        study,
        feature,
        format(
            'Excluded: {} has a probable split on {}. Adjust or confirm it under splits in '
            || 'studies.yml.', series, probable_split_date
        ) as message
    from split_series

    union all
    select
        'warning' as severity,
        'unknown_main_feature' as issue_code,
        pinned_features.study,
        pinned_features.feature,
        'Ignored in main_features: the study has no such feature. See study_features.' as message
    from pinned_features
    anti join features using (study, feature)
)

select
    severity,
    issue_code,
    study,
    study || ' ' || feature as subject,
    message
from issues
union all
select
    severity,
    issue_code,
    study,
    subject,
    message
from {{ ref('int_spread_setting_issues') }}
