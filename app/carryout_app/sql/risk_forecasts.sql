-- Each study's forecasts of a spread on its latest day, for the contract nearest to first notice,
-- with their track record. A null parameter matches every value.
-- Parameters: $1 spread, $2 study, $3 contract_year, $4 as_of.
with contracts as (
    select
        study,
        spread,
        contract_year,
        max(date) as date,
        max(target_date) as final_date
    from spread_risk
    where
        lower(spread) = lower($1)
        and study = coalesce($2, study)
        and contract_year = coalesce($3, contract_year)
        and date <= coalesce($4, date)
    group by study, spread, contract_year
),

dated_contracts as (
    select
        *,
        max(date) over (partition by study) as last_date
    from contracts
),

selected_days as (
    select * from dated_contracts
    where final_date > last_date
    qualify contract_year = min(contract_year) over (partition by study)
),

records as (
    select
        study,
        spread,
        horizon,
        any_value(skill) filter (baseline = 'seasonal') as seasonal_skill,
        any_value(skill) filter (baseline = 'ewma') as ewma_skill,
        arg_max(coverage_80, days) as coverage_80,
        format('{} to {}', min(first_year), max(last_year)) as record_years
    from risk_track_record
    group by study, spread, horizon
)

select
    spread_risk.*,  -- noqa: AM04
    records.seasonal_skill,
    records.ewma_skill,
    records.coverage_80,
    records.record_years
from spread_risk
semi join selected_days using (study, spread, contract_year, date)
left join records using (study, spread, horizon)
order by spread_risk.study, list_position(['1w', '1m', '3m', 'first_notice'], spread_risk.horizon)
