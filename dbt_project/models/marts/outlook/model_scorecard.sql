{{ config(materialized='partitioned_table', meta={'partition_key': ['study', 'contract_year']}) }}

with losses as (
    select * from {{ ref('int_daily_losses') }}
),

quotes as (
    select * from {{ ref('int_study_quotes') }}
),

samples as (
    select * from {{ ref('spread_samples') }}
),

period_losses as (
    select
        losses.*,
        samples.is_expired,
        unnest([
            'all',
            if(quotes.is_before_first_notice, 'before_first_notice', 'after_first_notice')
        ]) as period
    from losses
    inner join quotes using (study, spread, contract_year, date)
    inner join samples using (study, spread, contract_year, date)
),

yearly_scores as (
    select
        study,
        spread,
        model,
        contract_year,
        period,
        is_expired,
        max(date) as last_date,
        count(*)::integer as days,
        avg(loss order by date) as loss,
        avg(seasonal_loss order by date) as seasonal_loss,
        avg(is_inside_50::integer) as coverage_50,
        avg(is_inside_80::integer) as coverage_80,
        avg(abs(error) order by date) as median_error,
        avg(error order by date) as median_bias
    from period_losses
    group by study, spread, model, contract_year, period, is_expired
)

select
    study,
    spread,
    model,
    contract_year,
    period,
    is_expired,
    last_date,
    days,
    loss,
    seasonal_loss,
    1 - loss / nullif(seasonal_loss, 0) as skill,
    loss < seasonal_loss as beats_seasonal,
    coverage_50,
    coverage_80,
    median_error,
    median_bias
from yearly_scores
order by study, spread, model, contract_year, period
