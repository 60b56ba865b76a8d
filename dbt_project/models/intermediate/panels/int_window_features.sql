with requested_features as (
    select * from {{ ref('int_requested_features') }}
),

features as (
    {% for feature_set in ['tsfresh', 'dynamics'] %}
        select * from {{ ref('int_' ~ feature_set ~ '_features') }}
        unpivot include nulls (value for feature in (columns(* exclude (study, window_id, series))))
        {% if not loop.last %}
            union all
        {% endif %}
    {% endfor %}
)

select
    features.study,
    features.window_id,
    features.series,
    features.feature,
    features.value
from features
inner join requested_features
    on features.study = requested_features.study and features.feature = requested_features.feature
