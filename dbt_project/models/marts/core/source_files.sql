with files as (
    select * from {{ ref('stg_files') }}
)

select
    file_id,
    source_file,
    layout,
    price_column,
    row_count,
    first_date,
    last_date,
    published_date,
    coalesce(options, '{}') as options,
    checksum,
    origin
from files
order by source_file, file_id
