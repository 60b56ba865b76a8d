with yearly_losses as (
    select * from {{ ref('int_ablation_losses') }}
),

series_features as (
    select * from {{ ref('study_features') }}
    where kind = 'series'
),

spreads as (
    select distinct
        study,
        spread
    from {{ ref('spread_samples') }}
),

totals as (
    select
        study,
        spread,
        feature,
        count(*)::integer as year_count,
        1 - sum(loss_with) / nullif(sum(seasonal_loss), 0) as skill_with,
        1 - sum(loss_without) / nullif(sum(seasonal_loss), 0) as skill_without,
        skill_with - skill_without as gain,
        {{ compute_width_factor('year_count') }} as width_factor
    from yearly_losses
    group by study, spread, feature
),

resampled_years as (
    {{ resample_contract_years('yearly_losses', ['study', 'spread', 'feature']) }}
),

-- Both models are scored on the same resample, so the variation that they share cancels.
resampled_gains as (
    select
        study,
        spread,
        feature,
        resampled_years.resample_id,
        sum(yearly_losses.loss_without - yearly_losses.loss_with)
        / nullif(sum(yearly_losses.seasonal_loss), 0) as gain
    from yearly_losses
    inner join resampled_years using (study, spread, feature, contract_year)
    group by all
),

intervals as (
    select
        study,
        spread,
        feature,
        {{ compute_bootstrap_bounds('gain') }} as bounds
    from resampled_gains
    group by all
)

select
    study,
    spread,
    feature,
    totals.skill_with,
    totals.skill_without,
    totals.gain + totals.width_factor * (intervals.bounds[1] - totals.gain) as gain_low,
    totals.gain + totals.width_factor * (intervals.bounds[2] - totals.gain) as gain_high,
    totals.gain,
    coalesce(totals.year_count, 0) as years,
    case
        when gain_low > 0 then 'improves skill'
        when gain_high < 0 then 'reduces skill'
        when gain_low is not null then 'no clear effect'
        else 'too few years'
    end as verdict
from series_features
inner join spreads using (study)
left join totals using (study, spread, feature)
left join intervals using (study, spread, feature)
order by study, spread, feature
