with workspace as (
    select * from {{ source('settings', 'workspace') }}
)

select
    (settings -> 'interest' -> 'short_rates')::varchar[] as short_rates,
    (settings -> 'interest' ->> 'has_custom_short_rates')::boolean as has_custom_short_rates,
    (settings -> 'interest' ->> 'margin_pct')::double as margin_pct,
    (settings -> 'interest' ->> 'default_pct')::double as default_pct,
    (settings -> 'frequency')::map (varchar, varchar) as frequency,
    (settings -> 'date_convention')::map (varchar, varchar) as date_convention,
    (settings -> 'publication_lag_days')::map (varchar, integer) as publication_lag_days
from workspace
