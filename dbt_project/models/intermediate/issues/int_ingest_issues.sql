with files as (
    select * from {{ ref('stg_files') }}
),

sources as (
    select * from {{ ref('int_quote_sources_selected') }}
),

releases as (
    select * from {{ ref('int_wasde_releases') }}
),

wasde as (
    select * from {{ ref('int_wasde') }}
),

file_diagnostics as (
    select
        source_file,
        unnest(diagnostics) as diagnostic
    from files
),

overlap_pairs as (
    select
        sources.*,
        preferred_sources.source_file as preferred_file
    from sources
    inner join sources as preferred_sources
        on sources.instrument = preferred_sources.instrument
            and sources.preferred_rank = preferred_sources.source_rank
    where preferred_sources.is_used or not sources.is_used
),

issues as (
    select
        diagnostic[1] as severity,
        diagnostic[2] as issue_code,
        source_file as subject,
        diagnostic[3] as message
    from file_diagnostics

    union all
    select
        'info' as severity,
        'quotes_restated' as issue_code,
        instrument as subject,
        format(
            '{} of the {} values in {} that overlap {} are restated by it, by up to {:.2f}%.',
            restated_count, overlap_count, source_file, preferred_file,
            100 * max_relative_difference
        ) as message
    from overlap_pairs
    where is_used and restated_count > 0

    union all
    select
        'warning' as severity,
        'quote_basis_mismatch' as issue_code,
        instrument as subject,
        format(
            'The {} values in {} are excluded, not spliced to {}: the files differ where they '
            || 'overlap, as after a split or a change of unit. '
            || 'To use both, ingest one with --name or --group.',
            row_count, source_file, preferred_file
        ) as message
    from overlap_pairs
    where not is_used

    union all
    select
        'info' as severity,
        'wasde_release_date_corrected' as issue_code,
        source_file as subject,
        format(
            'The file is dated {}, but the report was released on {}. The release date is used.',
            stated_date, report_date
        ) as message
    from releases
    where stated_date != report_date

    union all
    select
        'warning' as severity,
        'wasde_conflicting_values' as issue_code,
        format('WASDE {}', report_date) as subject,
        format(
            '{} numbers are excluded: {} gives two values for each. Download the file again.',
            count(*), source_file
        ) as message
    from wasde
    where is_restated and value is null
    group by report_date, source_file

    union all
    select
        'info' as severity,
        'wasde_restated' as issue_code,
        format('WASDE {}', report_date) as subject,
        format('{} values are restated by {}.', count(*), source_file) as message
    from wasde
    where is_restated and value is not null
    group by report_date, source_file
)

select
    severity,
    issue_code,
    null::varchar as study,
    subject,
    message
from issues
