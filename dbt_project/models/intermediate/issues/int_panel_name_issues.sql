{{ config(materialized='ephemeral') }}

with matches as (
    select
        *,
        count(series) filter (not is_excluded) over (partition by study) > 0 as study_has_match
    from {{ ref('int_panel_matches') }}
),

ingested_series as (
    select distinct series from {{ ref('prices') }}
),

-- The most common mistake is to omit the group prefix, so the name without it is compared too.
similarities as (
    select
        matches.study,
        matches.pattern,
        matches.is_excluded,
        matches.study_has_match,
        ingested_series.series,
        greatest(
            jaro_similarity(lower(matches.pattern), lower(ingested_series.series)),
            jaro_similarity(lower(matches.pattern), lower(parse_filename(ingested_series.series)))
        ) as similarity
    from matches
    left join ingested_series on true
    where matches.series is null
),

unmatched_patterns as (
    select
        study,
        pattern,
        is_excluded,
        study_has_match,
        first(series order by similarity desc, series asc)
        filter (similarity > 0.6) as closest_series,
        concat('"', pattern, '"', ' (closest: "' || closest_series || '")') as pattern_label,
        case split_part(pattern, '/', 1)
            when 'worldbank' then 'the World Bank''s Pink Sheet'
            when 'fred' then 'the FRED series'
            else 'the price files'
        end as source_label
    from similarities
    group by study, pattern, is_excluded, study_has_match
)

select
    'warning' as severity,
    if(is_excluded, 'exclude_pattern_unmatched', 'series_pattern_unmatched') as issue_code,
    study,
    study as subject,
    if(
        is_excluded,
        format('The exclude entry {} matches no series. Correct studies.yml.', pattern_label),
        format(
            'The series entry {} matches no series and is ignored. '
            || 'Ingest {}, or correct studies.yml.',
            pattern_label, source_label
        )
    ) as message
from unmatched_patterns
where study_has_match

union all

select
    'error' as severity,
    'panel_no_matching_series' as issue_code,
    study,
    study as subject,
    format(
        'Not run: No series matches {}{}. Load {} with `carryout ingest`, or correct studies.yml.',
        array_to_string(list(pattern_label order by pattern)[:3], ', '),
        if(count(*) > 3, format(' and {} more', count(*) - 3), ''),
        string_agg(distinct source_label, ' and ' order by source_label)
    ) as message
from unmatched_patterns
where not study_has_match and not is_excluded
group by study
