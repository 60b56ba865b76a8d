with structures as (
    select * from {{ source('settings', 'structures') }}
)

select
    study,
    commodity,
    name as spread,
    if(
        count(distinct legs) over (partition by commodity, name) = 1, name, study || '/' || name
    ) as commodity_spread,
    expression,
    price_unit,
    is_optional,
    monotonic_direction,
    legs
from structures
