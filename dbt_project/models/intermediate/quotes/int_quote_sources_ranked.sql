{% set max_correction_rows = 4 %}

with quotes as (
    select * from {{ ref('stg_quotes') }}
),

files as (
    select * from {{ ref('stg_files') }}
),

sources as (
    select
        quotes.instrument,
        quotes.commodity,
        quotes.month_code,
        quotes.contract_year,
        quotes.file_id,
        -- The user's time zone can be a day ahead of UTC.
        files.ingested_date + 1 as max_valid_date,
        count(*) as row_count,
        min(quotes.date) as first_date,
        max(quotes.date) filter (quotes.date <= files.ingested_date + 1) as last_date
    from quotes
    inner join files on quotes.file_id = files.file_id
    group by
        quotes.instrument, quotes.commodity, quotes.month_code, quotes.contract_year,
        quotes.file_id, files.ingested_date
),

described_sources as (
    select
        sources.*,
        files.source_file,
        files.origin,
        files.registry_index,
        files.ingested_date,
        case
            when sources.commodity is null then 'other'
            when starts_with(files.origin, 'yahoo:') then 'yahoo'
            when regexp_full_match(lower(files.price_column), '([^,]*sett[^,]*,?)+')
                then 'settlement'
            else 'other'
        end as price_type,
        coalesce(files.published_date, max(sources.last_date) over (partition by sources.file_id))
            as recency_date
    from sources
    inner join files on sources.file_id = files.file_id
),

-- A few rows within the dates of a longer source were written to correct it.
classified_sources as (
    select
        *,
        row_count <= {{ max_correction_rows }} and exists (
            select 1 from described_sources as longer
            where
                longer.instrument = described_sources.instrument
                and longer.row_count > {{ max_correction_rows }}
                and longer.first_date <= described_sources.first_date
                and longer.last_date >= described_sources.last_date
        ) as is_correction
    from described_sources
)

select
    instrument,
    -- Grouping millions of rows by an integer uses half the memory of grouping by a string.
    (dense_rank() over (order by instrument))::integer as instrument_id,
    commodity,
    month_code,
    contract_year,
    file_id,
    source_file,
    price_type,
    max_valid_date,
    row_count,
    count(*) over (partition by instrument) > 1 as has_multiple_sources,
    (row_number() over (
        partition by instrument
        order by
            list_position(['settlement', 'other', 'yahoo'], price_type) asc,
            is_correction desc,
            recency_date desc nulls last,
            ingested_date desc,
            parse_filename(source_file, true) desc,
            origin desc,
            registry_index desc
    ))::integer as source_rank
from classified_sources
