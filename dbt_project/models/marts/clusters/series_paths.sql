with paths as (
    select * from {{ ref('int_study_paths') }}
),

windows as (
    select * from {{ ref('int_panel_windows') }}
    where window_id = 0
),

-- Sort before unnesting, so that the sort has one row per series instead of one per price.
sorted_paths as (
    select
        paths.study,
        paths.series,
        windows.dates,
        paths.path
    from paths
    inner join windows on paths.study = windows.study
    order by paths.study, paths.series
)

select
    study,
    series,
    unnest(dates) as date,
    unnest(path) as value
from sorted_paths
