-- Returns the files whose staged row count differs from the count that their reader reported.
with staged_rows as (
    select file_id from {{ ref('stg_quotes') }}
    union all
    select file_id from {{ ref('stg_wasde') }}
),

staged_files as (
    select
        file_id,
        count(*) as row_count
    from staged_rows
    group by file_id
)

select
    file_id,
    source_files.row_count as expected_count,
    staged_files.row_count as actual_count
from {{ ref('source_files') }} as source_files
full join staged_files using (file_id)
where source_files.row_count is distinct from staged_files.row_count
