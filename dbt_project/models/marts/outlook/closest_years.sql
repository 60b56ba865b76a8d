{{ config(materialized='partitioned_table', meta={'partition_key': ['study', 'contract_year']}) }}

with nearest_years as (
    {{ read_task_output('int_outlook_predictions', 'closest_years') }}
),

samples as (
    select * from {{ ref('spread_samples') }}
),

final_settles as (
    select
        study,
        spread,
        contract_year as past_year,
        max(date + days_to_expiry) as last_trade_date,
        arg_max(value, date) as value
    from {{ ref('spread_prices') }}
    group by all
)

select
    study,
    spread,
    contract_year,
    date,
    nearest_years.rank,
    past_year,
    nearest_years.past_date,
    nearest_years.distance,
    nearest_years.past_value,
    -- Not date: on a report day after the last settle, the prices may end before that expiry.
    if(final_settles.last_trade_date <= samples.settle_date, final_settles.value, null)
        as past_final_value
from nearest_years
inner join samples using (study, spread, contract_year, date)
left join final_settles using (study, spread, past_year)
order by study, spread, contract_year, date, nearest_years.rank
