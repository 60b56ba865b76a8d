with feature_definitions as (
    select * from {{ source('settings', 'feature_definitions') }}
)

select
    feature,
    feature_set,
    label,
    when_high,
    when_low
from feature_definitions
