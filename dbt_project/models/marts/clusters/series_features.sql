with features as (
    select * from {{ ref('int_window_features') }}
    where window_id = 0
),

definitions as (
    select * from {{ ref('stg_feature_definitions') }}
),

feature_moments as (
    select
        study,
        feature,
        avg(value order by series) as mean,
        stddev_pop(value order by series) as standard_deviation
    from features
    where (study, feature) in (
            select
                loadings.study,
                loadings.feature
            from {{ ref('pca_loadings') }} as loadings
        )
    group by all
)

select
    features.study,
    features.series,
    features.feature,
    features.value,
    definitions.label as feature_label,
    (features.value - feature_moments.mean) / feature_moments.standard_deviation as z_score
from features
inner join definitions on features.feature = definitions.feature
left join feature_moments
    on features.study = feature_moments.study and features.feature = feature_moments.feature
order by features.study, features.series, features.feature
