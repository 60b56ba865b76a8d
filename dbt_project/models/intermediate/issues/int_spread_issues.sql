with studies as (
    select * from {{ ref('int_spread_studies') }}
),

quotes as (
    select * from {{ ref('int_study_quotes') }}
),

reports as (
    select * from {{ ref('int_wasde_report_dates') }}
),

samples as (
    select * from {{ ref('spread_samples') }}
),

requirements as (
    select * from {{ ref('int_model_requirements') }}
),

fits as (
    select * from {{ ref('int_outlook_fits') }}
),

low_coverage_features as (
    {{ read_task_output('int_outlook_fits', 'low_coverage_features') }}
),

-- int_feature_issues reports the features that have no value at all.
observed_features as (
    select features.* from {{ ref('study_features') }} as features
    semi join {{ ref('spread_features') }} using (study, feature)
),

study_spreads as (
    select * from {{ ref('study_spreads') }}
),

track_records as (
    select records.* from {{ ref('track_record') }} as records
    inner join study_spreads using (study, spread)
    where
        records.span = 'all_years'
        and (records.model != 'price_only' or records.model = study_spreads.band_model)
),

structures_without_prices as (
    select study_spreads.* from study_spreads
    anti join {{ ref('spread_prices') }} using (study, spread)
    where study_spreads.expression is not null
),

missing_legs as (
    select
        legs.commodity,
        legs.spread as commodity_spread,
        string_agg(legs.leg_commodity || ' ' || legs.month_code, ', ' order by legs.leg_index)
            as leg_names
    from {{ ref('int_spread_legs') }} as legs
    anti join {{ ref('contracts') }} as contracts
        on legs.leg_commodity = contracts.commodity and legs.month_code = contracts.month_code
    group by legs.commodity, legs.spread
),

studies_without_prices as (
    select studies.* from studies
    anti join quotes using (study)
),

studies_without_reports as (
    select studies.* from studies
    anti join reports
        on studies.commodity = reports.commodity and studies.end_date >= reports.report_date
    where studies.wasde_commodity is not null
),

requested_spreads as (
    select study_spreads.* from study_spreads
    anti join structures_without_prices using (study, spread)
    anti join studies_without_prices using (study)
    anti join studies_without_reports using (study)
),

year_counts as (
    select
        requested_spreads.study,
        requested_spreads.spread,
        requested_spreads.band_model,
        count(distinct samples.contract_year) as year_count
    from requested_spreads
    left join samples using (study, spread)
    group by all
)

select
    'error' as severity,
    'no_spread_prices' as issue_code,
    study,
    study as subject,
    'Not run: no two ' || commodity || ' contracts have prices on the same date. '
    || 'Ingest daily prices per contract.' as message
from studies_without_prices

union all
select
    'error' as severity,
    'no_wasde_reports' as issue_code,
    study,
    study as subject,
    'Not run: there are no WASDE balance sheets for ' || commodity || '. '
    || 'Run `carryout fetch wasde`, or ingest USDA''s WASDE CSV files.' as message
from studies_without_reports

union all
select
    'warning' as severity,
    'no_structure_prices' as issue_code,
    structures.study,
    structures.study || ' ' || structures.spread as subject,
    format('No values: there is no date on which every leg of {} settled. ', structures.expression)
    || coalesce(
        'Ingest daily prices of ' || missing_legs.leg_names || '.',
        'Ingest the legs'' prices for the same years.'
    ) as message
from structures_without_prices as structures
left join missing_legs using (commodity, commodity_spread)

union all
select
    if(len(fundamentals) + len(series) > 0, 'warning', 'info') as severity,
    'price_only_outlook' as issue_code,
    study,
    study as subject,
    format(
        'Price only: {} has no WASDE table, so the band uses only the front price and days to '
        || 'expiry, and there are no scenarios. The study''s fundamentals are not used, and its '
        || 'series are used only for the drivers, which require at least one.',
        commodity
    ) as message
from studies
where wasde_commodity is null

union all
select
    'warning' as severity,
    'insufficient_outlook_years' as issue_code,
    study,
    study || ' ' || spread as subject,
    format(
        'No outlook: it requires {} contract years with prices{} ({} with prices '
        || 'before the window of the last one opens), and there are {}. Ingest at least {} more.',
        requirements.min_outlook_years,
        if(year_counts.band_model = 'price_only', '', ' and WASDE reports'),
        requirements.min_training_years,
        year_counts.year_count,
        greatest(requirements.min_outlook_years - year_counts.year_count, 1)
    ) as message
from year_counts
cross join requirements
anti join fits using (study, spread)

union all
select
    if(observed_features.kind = 'series', 'warning', 'info') as severity,
    'feature_low_coverage' as issue_code,
    study,
    study || ' ' || feature as subject,
    format(
        'Excluded from the {} of {} in contract years {}: it has a value on at most {:.0f}% of '
        || 'their training days, and over {:.0f}% is required. Ingest more of its history.',
        if(observed_features.kind = 'series', 'carryout model', 'fundamentals and carryout models'),
        string_agg(distinct excluded.spread, ', ' order by excluded.spread),
        string_agg(
            distinct excluded.contract_year::varchar, ', ' order by excluded.contract_year::varchar
        ),
        100 * max(excluded.coverage),
        100 * any_value(requirements.min_feature_coverage)
    ) as message
from low_coverage_features as excluded
inner join observed_features using (study, feature)
cross join requirements
group by study, feature, observed_features.kind

union all
select
    'warning' as severity,
    'stale_wasde_report' as issue_code,
    study,
    study as subject,
    format(
        '{} days from {} on use a WASDE report over 75 days old. Ingest the missing reports.',
        count(distinct date), min(date)
    ) as message
from samples
where date - report_date > 75
group by study

union all
select
    'warning' as severity,
    'no_model_skill' as issue_code,
    study,
    study || ' ' || spread as subject,
    format(
        'The {} model was no better than seasonal over {} to {} (skill {:.2f}).',
        model, first_year, last_year, skill
    ) as message
from track_records
where skill <= 0
