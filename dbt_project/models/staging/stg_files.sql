with files as (
    select * from {{ source('ingested', 'files') }}
)

select
    file_id,
    position as registry_index,
    source_file,
    origin,
    checksum,
    options::varchar as options,
    (options ->> 'release_date')::date as release_date_option,
    layout,
    price_column,
    published as published_date,
    row_count,
    ingested_date,
    first_date,
    last_date,
    notes as diagnostics,
    coalesce(options ->> 'group', publisher) as series_group,
    series_labels
from files
