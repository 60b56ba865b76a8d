{{ config(materialized='partitioned_table', meta={'partition_key': ['commodity', 'date']}) }}

with quotes as (
    select * from {{ ref('int_study_quotes') }}
    where is_before_first_notice and {{ get_watermark_condition() }}
),

studies as (
    select * from {{ ref('int_spread_studies') }}
),

commodities as (
    select * from {{ ref('stg_commodities') }}
),

study_spreads as (
    select * from {{ ref('study_spreads') }}
),

quoted_prices as (
    select * from {{ ref('int_spread_prices') }}
    where (commodity, spread, contract_year) in (
            select distinct
                quotes.commodity,
                quotes.commodity_spread,
                quotes.contract_year
            from quotes
        )
),

spreads as (
    select
        commodity,
        spread as commodity_spread,
        contract_year,
        date as settle_date,
        spread_contracts.label,
        spread_contracts.far_delivery_date,
        prices.value,
        prices.value - lag(prices.value) over (
            partition by commodity, spread, contract_year order by date
        ) as change,
        prices.has_no_volume,
        calendar_spreads.pct_full_carry,
        seasonal_bands.percentile,
        seasonal_bands.percentile_of_carry
    from quoted_prices as prices
    inner join {{ ref('int_spread_contracts') }} as spread_contracts
        using (commodity, spread, contract_year)
    left join {{ ref('calendar_spreads') }} as calendar_spreads
        using (commodity, spread, contract_year, date)
    left join {{ ref('seasonal_bands') }} as seasonal_bands
        using (commodity, spread, contract_year, date)
),

band_quantiles as (
    select quantiles.* from {{ ref('int_outlook_quantiles') }} as quantiles
    inner join study_spreads using (study, spread)
    where quantiles.model = study_spreads.band_model
),

fundamentals_quantiles as (
    select * from {{ ref('int_outlook_quantiles') }}
    where model = 'fundamentals'
),

records as (
    select history.* from {{ ref('track_record_history') }} as history
    inner join study_spreads using (study, spread)
    where history.model = study_spreads.band_model
)

select
    quotes.study,
    quotes.commodity,
    quotes.date,
    quotes.spread,
    quotes.contract_year,
    spreads.label,
    quotes.days_to_expiry,
    quotes.first_notice_date,
    quotes.settle_date,
    quotes.report_date,
    spreads.value,
    round(spreads.change, 8) as change,
    spreads.has_no_volume,
    spreads.pct_full_carry,
    spreads.percentile as seasonal_percentile,
    band_quantiles.p10,
    band_quantiles.p25,
    band_quantiles.p50,
    band_quantiles.p75,
    band_quantiles.p90,
    fundamentals_quantiles.p50 as fundamentals_p50,
    coalesce(records.years, 0) as record_years,
    records.skill as record_skill,
    records.coverage_80 as record_coverage_80,
    records.skill > 0 as beats_seasonal,
    case
        when band_quantiles.p50 is not null then null
        when quotes.study is null then 'no study covers ' || quotes.commodity
        when study_spreads.spread is null then 'not among the study''s spreads'
        when quotes.days_to_expiry > studies.max_days_to_expiry
            then format('more than {} days to expiry', studies.max_days_to_expiry)
        when quotes.report_date is null and studies.wasde_commodity is not null
            then 'no WASDE report by this day'
        else format('fewer than {} earlier contract years', requirements.min_training_years)
    end as no_band_reason,
    records.verdict,
    spreads.percentile_of_carry as seasonal_percentile_of_carry,
    study_spreads.band_model,
    coalesce(study_spreads.price_unit, commodities.price_unit) as price_unit,
    study_spreads.expression,
    spreads.far_delivery_date,
    case
        when quotes.date > quotes.settle_date or band_quantiles.p50 is null then null
        when spreads.value < band_quantiles.p10 then 'below'
        when spreads.value > band_quantiles.p90 then 'above'
        else 'inside'
    end as band_position,
    band_quantiles.is_outside_training
from quotes
cross join {{ ref('int_model_requirements') }} as requirements
inner join spreads using (commodity, commodity_spread, contract_year, settle_date)
inner join commodities using (commodity)
left join studies using (study)
left join study_spreads using (study, spread)
left join band_quantiles using (study, spread, contract_year, date)
left join fundamentals_quantiles using (study, spread, contract_year, date)
left join records
    on
        quotes.study = records.study
        and quotes.spread = records.spread
        and quotes.date between records.valid_from and records.valid_to
order by quotes.commodity, quotes.study, quotes.date, quotes.days_to_expiry, quotes.spread
