with studies as (
    select * from {{ source('settings', 'studies') }}
)

select
    study,
    kind,
    (settings -> 'series')::varchar[] as patterns,
    (settings -> 'exclude')::varchar[] as excluded_patterns,
    (settings ->> 'start')::date as start_date,
    (settings ->> 'end')::date as end_date,
    (settings ->> 'k')::integer as k,
    (settings ->> 'history_windows')::integer as history_windows,
    (settings ->> 'rolling_periods')::integer as rolling_periods,
    (settings -> 'features')::varchar[] as features,
    settings ->> 'linkage' as linkage,
    settings ->> 'distance' as distance,
    settings ->> 'hrp_on' as hrp_on
from studies
where kind in ('features', 'amplitude')
