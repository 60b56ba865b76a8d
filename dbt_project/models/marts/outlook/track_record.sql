with scores as (
    select * from {{ ref('int_cumulative_scores') }}
),

intervals as (
    select * from {{ ref('int_skill_intervals') }}
),

totals as (
    select
        study,
        span,
        coalesce(spread, 'all') as spread,
        model,
        min(contract_year) as first_year,
        max(contract_year) as last_year,
        count(distinct contract_year)::integer as years,
        avg(skill order by spread) filter (is_latest) as skill,
        sum(inside_50_count) filter (is_latest) / sum(day_count) filter (is_latest) as coverage_50,
        sum(inside_80_count) filter (is_latest) / sum(day_count) filter (is_latest) as coverage_80
    from scores
    group by study, span, model, rollup (spread)
),

corrected_totals as (
    select
        *,
        {{ compute_width_factor('years') }} as width_factor
    from totals
)

select
    study,
    spread,
    model,
    span,
    totals.first_year,
    totals.last_year,
    totals.years,
    totals.skill,
    totals.skill + totals.width_factor * (intervals.bounds[1] - totals.skill) as skill_low,
    totals.skill + totals.width_factor * (intervals.bounds[2] - totals.skill) as skill_high,
    totals.coverage_50,
    totals.coverage_80,
    case
        when skill_low > 0 then 'better than seasonal'
        when totals.skill > 0 then 'not clearly better than seasonal'
        else 'no better than seasonal'
    end as verdict
from corrected_totals as totals
left join intervals using (study, span, spread, model)
order by study, spread, model, span
