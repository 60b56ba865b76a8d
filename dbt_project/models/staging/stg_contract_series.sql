with contract_series as (
    select * from {{ source('settings', 'contract_series') }}
)

select
    study,
    series,
    commodity
from contract_series
