with quotes as (
    select * from {{ ref('stg_quotes') }}
),

overrides as (
    select * from {{ ref('int_price_overrides') }}
    where instrument_id is not null
),

splits as (
    select * from {{ ref('stg_splits') }}
),

sources as not materialized (
    select * from {{ ref('int_quote_sources_selected') }}
),

selected_quotes as not materialized (
    select
        sources.instrument_id,
        sources.has_multiple_sources,
        sources.source_rank,
        quotes.date,
        quotes.value,
        quotes.volume,
        quotes.open_interest,
        quotes.source_row
    from quotes
    inner join sources
        on quotes.instrument = sources.instrument and quotes.file_id = sources.file_id
    where sources.is_used
),

best_quotes as (
    select * exclude (has_multiple_sources) from selected_quotes
    where not has_multiple_sources
    union all by name
    select
        instrument_id,
        date,
        min(source_rank) as source_rank,
        arg_min(value, source_rank) as value,
        arg_min(volume, source_rank) as volume,
        arg_min(open_interest, source_rank) as open_interest,
        arg_min(source_row, source_rank) as source_row
    from selected_quotes
    where has_multiple_sources
    group by instrument_id, date
),

overridden_quotes as (
    select
        instrument_id,
        date,
        coalesce(best_quotes.source_rank, 1) as source_rank,
        coalesce(overrides.value, best_quotes.value) as reported_value,
        overrides.value is not null as is_confirmed,
        reported_value is distinct from best_quotes.value as is_corrected,
        best_quotes.volume,
        best_quotes.open_interest,
        best_quotes.source_row
    from best_quotes
    full join overrides using (instrument_id, date)
),

-- The divisor of the values before each split.
split_factors as (
    select
        series,
        date,
        lag(date) over by_series as previous_date,
        product(ratio) over (by_series rows between current row and unbounded following)
            as split_factor
    from splits
    window by_series as (partition by series order by date, ratio)
)

select
    overridden_quotes.instrument_id,
    sources.commodity is not null as is_contract,
    sources.instrument,
    sources.commodity,
    sources.month_code,
    sources.contract_year,
    overridden_quotes.date,
    overridden_quotes.reported_value,
    coalesce(split_factors.split_factor, 1) as split_factor,
    overridden_quotes.reported_value / coalesce(split_factors.split_factor, 1) as value,
    overridden_quotes.volume,
    overridden_quotes.open_interest,
    overridden_quotes.is_confirmed,
    overridden_quotes.date > sources.max_valid_date and not overridden_quotes.is_confirmed
        as is_future_dated,
    overridden_quotes.source_rank,
    if(overridden_quotes.is_corrected, 'studies.yml', sources.source_file) as source_file,
    overridden_quotes.source_row
from overridden_quotes
inner join sources
    on overridden_quotes.instrument_id = sources.instrument_id
        and overridden_quotes.source_rank = sources.source_rank
left join split_factors
    on sources.instrument = split_factors.series
        and sources.commodity is null
        and overridden_quotes.date between coalesce(split_factors.previous_date, '-infinity')
        and split_factors.date - 1
