{{ config(materialized='partitioned_table', meta={'partition_key': ['study', 'contract_year']}) }}

with samples as (
    select
        *,
        list_filter(features, lambda entry: entry['feature'] = 'days_to_expiry') as time_features
    from {{ ref('spread_samples') }}
),

studies as (
    select * from {{ ref('int_spread_studies') }}
),

reports as (
    select * from {{ ref('int_wasde_report_dates') }}
),

ratios as (
    select * from {{ ref('int_study_ratios') }}
),

steps as (
    select
        samples.study,
        samples.spread,
        samples.contract_year,
        samples.date,
        samples.time_features,
        {{ effective_market_year('samples.market_year', 'reports.prior_newest_market_year') }}
            as prior_market_year,
        unnest(['prior', 'revised', 'current']) as step,
        unnest([reports.prior_report_date, samples.report_date, samples.report_date])
            as step_report_date,
        unnest([prior_market_year, prior_market_year, samples.market_year]) as step_market_year
    from samples
    inner join studies on samples.study = studies.study
    inner join reports
        on studies.commodity = reports.commodity and samples.report_date = reports.report_date
    qualify
        samples.date = min(samples.date) over (
            partition by samples.study, samples.spread, samples.contract_year, samples.report_date
        )
)

select
    steps.study,
    steps.spread,
    steps.contract_year,
    steps.date,
    steps.step,
    ratios.report_date,
    ratios.market_year,
    list_concat(steps.time_features, ratios.features) as features
from steps
inner join ratios
    on
        steps.study = ratios.study
        and steps.step_report_date = ratios.report_date
        and steps.step_market_year = ratios.market_year
qualify count(*) over (partition by steps.study, steps.spread, steps.contract_year, steps.date) = 3
