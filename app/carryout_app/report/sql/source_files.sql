select
    source_file as name,
    layout as kind,
    row_count as value_count,
    first_date,
    last_date
from source_files
order by last_date desc nulls last, name asc
