{{ config(materialized='partitioned_table', meta={'partition_key': ['study', 'contract_year']}) }}

with quotes as (
    select * from {{ ref('int_study_quotes') }}
    where {{ get_watermark_condition() }}
),

studies as (
    select * from {{ ref('int_spread_studies') }}
),

contracts as (
    select * from {{ ref('int_study_contracts') }}
),

spreads as (
    select * from {{ ref('spread_prices') }}
),

study_spreads as (
    select * from {{ ref('study_spreads') }}
),

ratios as (
    select * from {{ ref('int_study_ratios') }}
),

study_series as (
    select * from {{ ref('int_study_series') }}
    where probable_split_date is null
),

observations as (
    select * from {{ ref('int_series_availability') }}
),

samples as (
    select
        quotes.*,
        quotes.date + quotes.days_to_expiry - studies.max_days_to_expiry as window_opens_on,
        contracts.is_expired,
        study_spreads.monotonic_direction,
        study_spreads.band_model
    from quotes
    inner join studies on quotes.study = studies.study
    inner join contracts
        on
            quotes.study = contracts.study
            and quotes.spread = contracts.spread
            and quotes.contract_year = contracts.contract_year
    inner join study_spreads
        on quotes.study = study_spreads.study and quotes.spread = study_spreads.spread
    where quotes.days_to_expiry <= studies.max_days_to_expiry
),

requested_series as (
    select distinct
        samples.study,
        samples.date,
        study_series.series
    from samples
    inner join study_series on samples.study = study_series.study
),

available_values as (
    {{ asof_join_with_expiry('requested_series', 'observations') }}
),

series_features as (
    select
        study,
        date,
        list({ 'feature': 'series:' || series, 'value': value } order by series) as features
    from available_values
    group by study, date
)

select
    samples.study,
    samples.spread,
    samples.contract_year,
    samples.date,
    samples.settle_date,
    samples.report_date,
    samples.market_year,
    samples.is_proxy_year,
    samples.window_opens_on,
    samples.is_expired,
    if(samples.date = samples.settle_date, spreads.value, null) as value,
    spreads.front_price,
    list_concat(
        [{ 'feature': 'days_to_expiry', 'value': samples.days_to_expiry::double }],
        ratios.features,
        series_features.features
    ) as features,
    samples.monotonic_direction
from samples
inner join spreads
    on
        samples.study = spreads.study
        and samples.spread = spreads.spread
        and samples.contract_year = spreads.contract_year
        and samples.settle_date = spreads.date
left join ratios
    on
        samples.study = ratios.study
        and samples.report_date = ratios.report_date
        and samples.market_year = ratios.market_year
left join series_features
    on samples.study = series_features.study and samples.date = series_features.date
where ratios.study is not null or samples.band_model = 'price_only'
order by samples.study, samples.spread, samples.contract_year, samples.date
