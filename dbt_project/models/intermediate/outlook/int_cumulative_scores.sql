with scored_years as (
    select * from {{ ref('int_scored_years') }}
)

select
    study,
    spread,
    model,
    span,
    contract_year,
    max(last_date) over by_year as last_date,
    lead(contract_year) over by_year is null as is_latest,
    count(*) over by_year as year_count,
    sum(beats_seasonal::integer) over by_year as win_count,
    sum(day_count) over by_year as day_count,
    sum(inside_50_count) over by_year as inside_50_count,
    sum(inside_80_count) over by_year as inside_80_count,
    1 - sum(total_loss) over by_year / nullif(sum(total_seasonal_loss) over by_year, 0) as skill
from scored_years
window by_year as (partition by study, spread, model, span order by contract_year)
