with quotes as (
    select * from {{ source('ingested', 'quotes') }}
)

select
    instrument,
    commodity,
    month_code,
    contract_year,
    date,
    value,
    volume,
    open_interest,
    source_row,
    vintages,
    file_id
from quotes
