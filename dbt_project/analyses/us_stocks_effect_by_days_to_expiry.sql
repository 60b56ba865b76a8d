-- Partial dependence at the lowest and the highest US stocks/use ratio, by days to expiry.
with us_features as (
    select
        study,
        feature
    from {{ ref('study_features') }}
    where is_always_kept and kind = 'ratio'
),

cells as (
    select
        surfaces.*,
        surfaces.feature = 'days_to_expiry' as is_time_first,
        round(if(is_time_first, surfaces.feature_value, surfaces.other_feature_value))
            as days_to_expiry,
        if(is_time_first, surfaces.other_feature_value, surfaces.feature_value) as ratio
    from {{ ref('dependence_surfaces') }} as surfaces
    inner join us_features
        on
            surfaces.study = us_features.study
            and us_features.feature in (surfaces.feature, surfaces.other_feature)
    where 'days_to_expiry' in (surfaces.feature, surfaces.other_feature)
)

select
    study,
    spread,
    days_to_expiry,
    round(arg_min(prediction, ratio), 2) as prediction_at_min_ratio,
    round(arg_max(prediction, ratio), 2) as prediction_at_max_ratio
from cells
group by study, spread, days_to_expiry
order by study, spread, days_to_expiry
