with sources as (
    select * from {{ ref('int_quote_sources_ranked') }}
),

quote_overlaps as (
    select * from {{ ref('int_quote_overlaps') }}
),

sources_with_overlaps as (
    select
        sources.*,
        quote_overlaps.best_overlap_rank,
        quote_overlaps.best_matching_rank,
        quote_overlaps.max_relative_difference,
        coalesce(quote_overlaps.overlap_count, 0) as overlap_count,
        coalesce(quote_overlaps.restated_count, 0) as restated_count,
        coalesce(quote_overlaps.has_basis_change, false) as has_basis_change,
        min(sources.source_rank) filter (quote_overlaps.has_basis_change)
            over (partition by sources.instrument_id) as first_basis_change_rank
    from sources
    left join quote_overlaps
        on sources.instrument_id = quote_overlaps.instrument_id
            and sources.source_rank = quote_overlaps.source_rank
),

-- Of two mismatched sources of a contract and price type, the one with fewer rows is excluded.
contract_conflicts as (
    select
        worse.instrument_id,
        worse.price_type = better.price_type and worse.row_count > better.row_count
            as is_worse_longer,
        if(is_worse_longer, better.source_rank, worse.source_rank) as source_rank,
        if(is_worse_longer, worse.source_rank, better.source_rank) as preferred_rank
    from sources_with_overlaps as worse
    inner join sources as better
        on worse.instrument_id = better.instrument_id
            and worse.best_overlap_rank = better.source_rank
    where worse.has_basis_change and worse.commodity is not null
),

excluded_sources as (
    select
        instrument_id,
        source_rank,
        min(preferred_rank) as preferred_rank
    from contract_conflicts
    group by instrument_id, source_rank
    union all
    -- A series' source ranked after first_basis_change_rank is used only if it matches, within
    -- 1e-4, a source ranked before that rank.
    select
        instrument_id,
        source_rank,
        1 as preferred_rank
    from sources_with_overlaps
    where
        commodity is null
        and (has_basis_change or least(source_rank, best_matching_rank) >= first_basis_change_rank)
)

select
    instrument_id,
    source_rank,
    sources_with_overlaps.instrument,
    sources_with_overlaps.commodity,
    sources_with_overlaps.month_code,
    sources_with_overlaps.contract_year,
    sources_with_overlaps.file_id,
    sources_with_overlaps.source_file,
    sources_with_overlaps.max_valid_date,
    sources_with_overlaps.has_multiple_sources,
    sources_with_overlaps.row_count,
    sources_with_overlaps.overlap_count,
    sources_with_overlaps.restated_count,
    sources_with_overlaps.max_relative_difference,
    coalesce(excluded_sources.preferred_rank, sources_with_overlaps.best_overlap_rank)
        as preferred_rank,
    excluded_sources.preferred_rank is null as is_used
from sources_with_overlaps
left join excluded_sources using (instrument_id, source_rank)
