with scored_years as (
    select * from {{ ref('int_scored_years') }}
),

-- A resample draws the same contract years for every spread.
resampled_years as (
    {{ resample_contract_years('scored_years', ['study', 'span']) }}
),

spread_skills as (
    select
        study,
        span,
        scored_years.spread,
        scored_years.model,
        resampled_years.resample_id,
        1 - sum(scored_years.total_loss) / nullif(sum(scored_years.total_seasonal_loss), 0) as skill
    from scored_years
    inner join resampled_years using (study, span, contract_year)
    group by all
),

skills as (
    select
        study,
        span,
        spread,
        model,
        resample_id,
        avg(skill order by spread) as skill
    from spread_skills
    group by study, span, model, resample_id, rollup (spread)
)

select
    study,
    span,
    coalesce(spread, 'all') as spread,
    model,
    {{ compute_bootstrap_bounds('skill') }} as bounds
from skills
group by all
