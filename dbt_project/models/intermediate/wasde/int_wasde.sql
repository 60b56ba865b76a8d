with wasde as (
    select * from {{ ref('stg_wasde') }}
),

lines as (
    select * from {{ ref('int_wasde_lines') }}
    where scope = 'us' or attribute in ('ending_stocks', 'domestic_total', 'exports')
),

releases as (
    select * from {{ ref('int_wasde_releases') }}
),

cells as (
    select
        releases.report_date,
        lines.scope,
        lines.commodity,
        lines.region,
        try_cast(ltrim(wasde.market_year)[:4] as integer) as market_year,
        lines.attribute,
        arg_min(wasde.unit, releases.source_rank) as unit,
        arg_min(releases.source_file, releases.source_rank) as source_file,
        min((releases.source_rank, wasde.value))[2] as best_file_min_value,
        max((-releases.source_rank, wasde.value))[2] as best_file_max_value,
        min(wasde.value) != max(wasde.value) as is_restated
    from wasde
    inner join lines
        on wasde.report_title = lines.report_title
            and wasde.commodity is not distinct from lines.raw_commodity
            and wasde.region = lines.raw_region
            and wasde.attribute = lines.raw_attribute
    inner join releases
        on wasde.report_month = releases.report_month and wasde.file_id = releases.file_id
    group by all
)

select
    report_date,
    scope,
    commodity,
    region,
    market_year,
    attribute,
    unit,
    -- The value is null if the best-ranked file has conflicting values for the cell.
    if(best_file_min_value = best_file_max_value, best_file_min_value, null) as value,
    source_file,
    is_restated
from cells
where market_year is not null
