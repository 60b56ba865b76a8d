with prices as (
    select * from {{ ref('prices') }}
),

sources as (
    select * from {{ ref('int_quote_sources_selected') }}
    where commodity is null and source_rank = 1
),

files as (
    select * from {{ ref('stg_files') }}
),

known_labels as (
    select * from {{ ref('series_labels') }}
),

frequencies as (
    select * from {{ ref('frequencies') }}
),

-- The latest dates give the current frequency, and need no sort of the whole table.
date_ranges as (
    select
        series,
        min(date) as first_date,
        max(date) as last_date,
        count(*) as value_count,
        list_reverse(max(date, 25)) as latest_dates
    from prices
    group by series
),

names as (
    select
        sources.instrument as series,
        sources.instrument[coalesce(length(files.series_group) + 2, 1):] as name,
        nullif(files.series_labels[name], '') as publisher_label
    from sources
    inner join files using (file_id)
),

labels as (
    select
        series,
        coalesce(names.publisher_label, known_labels.label, names.name, series) as series_label
    from date_ranges
    left join names using (series)
    left join known_labels using (name)
)

select
    series,
    labels.series_label as label,
    frequencies.frequency,
    date_ranges.first_date,
    date_ranges.last_date,
    date_ranges.value_count,
    case
        when count(*) over (partition by labels.series_label) = 1 then labels.series_label
        when ends_with(series, labels.series_label) then series
        else labels.series_label || ' (' || series || ')'
    end as unique_label
from date_ranges
inner join labels using (series)
left join frequencies
    on list_median({{ compute_differences('date_ranges.latest_dates') }})
        between frequencies.min_gap_days and frequencies.max_gap_days
order by series
