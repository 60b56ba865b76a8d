with rejected_quotes as (
    select * from {{ ref('int_rejected_quotes') }}
)

select
    instrument as series,
    date,
    reported_value as value,
    reason_code,
    source_file,
    source_row,
    expected_value
from rejected_quotes
order by series, date
