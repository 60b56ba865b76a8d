with scores as (
    {{ read_task_output('int_risk_scores', 'scores') }}
),

years as (
    select
        study,
        study_spreads.spread,
        scores.horizon,
        scores.baseline,
        scores.year,
        sum(scores.day_count) as day_count,
        sum(scores.inside_80_count) as inside_80_count,
        sum(scores.inside_90_count) as inside_90_count,
        sum(scores.loss order by scores.finish_date) as loss,
        sum(scores.baseline_loss order by scores.finish_date) as baseline_loss
    from {{ ref('study_spreads') }} as study_spreads
    inner join {{ ref('int_spread_studies') }} as studies using (study)
    inner join scores
        on
            study_spreads.commodity = scores.commodity
            and study_spreads.commodity_spread = scores.spread
    where scores.finish_date <= studies.end_date
    group by all
),

totals as (
    select
        study,
        spread,
        horizon,
        baseline,
        min(year) as first_year,
        max(year) as last_year,
        count(*)::integer as years,
        sum(day_count)::integer as days,
        sum(inside_80_count) / sum(day_count) as coverage_80,
        sum(inside_90_count) / sum(day_count) as coverage_90,
        list([loss, baseline_loss] order by year) as losses,
        nullif(sum(baseline_loss order by year), 0) as total_baseline_loss,
        sum(loss order by year) / total_baseline_loss as loss_ratio
    from years
    group by study, spread, horizon, baseline
),

-- The delta-method standard error of a ratio, with a calendar year as the independent unit.
intervals as (
    select
        *,
        1 - loss_ratio as skill,
        1.645 * {{ compute_width_factor('years') }} / total_baseline_loss * sqrt(list_sum(
            list_transform(losses, lambda pair: pow(pair[1] - loss_ratio * pair[2], 2))
        )) as half_width
    from totals
)

select
    study,
    spread,
    horizon,
    baseline,
    skill,
    skill - half_width as skill_low,
    skill + half_width as skill_high,
    coverage_80,
    coverage_90,
    first_year,
    last_year,
    years,
    days,
    case
        when skill_low > 0 then 'better than '
        when skill > 0 then 'not clearly better than '
        else 'no better than '
    end || baseline as verdict
from intervals
order by study, spread, list_position({{ get_risk_horizons().keys() | list }}, horizon), baseline
