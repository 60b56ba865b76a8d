with wasde as (
    select * from {{ ref('stg_wasde') }}
),

files as (
    select
        *,
        parse_filename(source_file, true) as file_stem
    from {{ ref('stg_files') }}
),

reposts as (
    select * from {{ ref('wasde_reposts') }}
),

file_dates as (
    select
        wasde.report_month,
        wasde.file_id,
        max(wasde.date) as stated_date,
        min(coalesce(reposts.release_date, wasde.date)) as release_date
    from wasde
    left join reposts on wasde.date = reposts.repost_date
    group by wasde.report_month, wasde.file_id
)

select
    file_dates.report_month,
    file_dates.file_id,
    files.source_file,
    file_dates.stated_date,
    -- A date parsed from an XML file's name is used only if the report has no other date.
    coalesce(
        min(file_dates.release_date)
        filter (files.layout = 'WASDE CSV' or files.release_date_option is not null) over report,
        min(file_dates.release_date) over report
    ) as report_date,
    row_number() over (
        partition by file_dates.report_month
        order by
            list_position(['WASDE CSV', 'WASDE XML'], files.layout) asc,
            file_dates.stated_date desc,
            regexp_extract(files.file_stem, '(?i)v(\d+)$', 1) desc,
            files.file_stem desc,
            files.origin desc,
            files.registry_index desc
    ) as source_rank
from file_dates
inner join files on file_dates.file_id = files.file_id
window report as (partition by file_dates.report_month)
