with quotes as (
    select * from {{ ref('int_valid_quotes') }}
)

select
    instrument as series,
    date,
    value,
    source_file
from quotes
where not is_contract
order by instrument_id, date
