with studies as (
    select * from {{ ref('stg_panel_studies') }}
),

ingested_series as (
    select distinct series from {{ ref('prices') }}
),

patterns as (
    select
        study,
        unnest(patterns) as pattern,
        false as is_excluded
    from studies

    union

    select
        study,
        unnest(excluded_patterns) as pattern,
        true as is_excluded
    from studies
)

select
    patterns.study,
    patterns.pattern,
    patterns.is_excluded,
    coalesce(exact_matches.series, glob_matches.series) as series
from patterns
left join ingested_series as exact_matches on patterns.pattern = exact_matches.series
left join ingested_series as glob_matches
    on exact_matches.series is null and glob_matches.series glob patterns.pattern
