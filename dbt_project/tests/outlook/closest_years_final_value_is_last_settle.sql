-- Returns the rows whose past_final_value is not the last settle of past_year, or is not null
-- although that year was still trading on the date of the row's prices.
with final_settles as (
    select
        study,
        spread,
        contract_year as past_year,
        spreads.value,
        date + quotes.days_to_expiry as last_trade_date
    from {{ ref('int_study_quotes') }} as quotes
    inner join {{ ref('spread_prices') }} as spreads using (study, spread, contract_year, date)
    qualify date = max(date) over (partition by study, spread, contract_year)
)

select
    study,
    spread,
    contract_year,
    date,
    past_year
from {{ ref('closest_years') }} as closest_years
inner join {{ ref('spread_samples') }} as samples using (study, spread, contract_year, date)
left join final_settles using (study, spread, past_year)
where
    closest_years.past_final_value is distinct from
    if(final_settles.last_trade_date <= samples.settle_date, final_settles.value, null)
