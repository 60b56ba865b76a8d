with quotes as (
    select * from {{ ref('stg_quotes') }}
),

sources as (
    select * from {{ ref('int_quote_sources_ranked') }}
),

source_quotes as not materialized (
    select
        sources.instrument_id,
        sources.commodity is not null as is_contract,
        sources.source_rank,
        quotes.date,
        quotes.value
    from quotes
    inner join sources
        on quotes.instrument = sources.instrument and quotes.file_id = sources.file_id
    where sources.has_multiple_sources
),

best_quotes as (
    select
        instrument_id,
        date,
        min(source_rank) as best_rank,
        arg_min(value, source_rank) as best_value
    from source_quotes
    group by instrument_id, date
    having count(*) > 1
),

differences as (
    select
        source_quotes.instrument_id,
        source_quotes.is_contract,
        source_quotes.source_rank,
        source_quotes.date,
        best_quotes.best_rank,
        (source_quotes.value - best_quotes.best_value)
        / greatest(abs(source_quotes.value), abs(best_quotes.best_value), 1e-300)
            as relative_difference
    from source_quotes
    inner join best_quotes
        on source_quotes.instrument_id = best_quotes.instrument_id
            and source_quotes.date = best_quotes.date
    where source_quotes.source_rank > best_quotes.best_rank
),

overlap_statistics as (
    select
        instrument_id,
        source_rank,
        count(*) as overlap_count,
        count(*) filter (abs(relative_difference) > 1e-9) as restated_count,
        max(abs(relative_difference)) as max_relative_difference,
        min(best_rank) as best_overlap_rank,
        min(best_rank) filter (abs(relative_difference) <= 1e-4) as best_matching_rank,
        -- An adjusted series differs in one direction. A contract is never adjusted, so only large
        -- differences show that its two sources are not the same kind of price.
        greatest(
            count(*) filter (relative_difference > 1e-4 and not is_contract),
            count(*) filter (relative_difference < -1e-4 and not is_contract),
            count(*) filter (abs(relative_difference) > 0.02)
        ) as mismatch_count,
        overlap_count >= 5 and (
            mismatch_count > 0.9 * overlap_count
            or (not is_contract and list_min(arg_min(abs(relative_difference), date, 5)) > 0.15)
        ) as has_basis_change
    from differences
    group by instrument_id, is_contract, source_rank
)

select
    instrument_id,
    source_rank,
    overlap_count,
    restated_count,
    max_relative_difference,
    best_overlap_rank,
    best_matching_rank,
    has_basis_change
from overlap_statistics
