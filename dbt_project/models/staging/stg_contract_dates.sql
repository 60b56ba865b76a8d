with contract_dates as (
    select * from {{ source('settings', 'contract_dates') }}
)

select
    commodity,
    month_code,
    contract_year,
    first_notice_date,
    first_delivery_date,
    last_trade_date
from contract_dates
