-- A view, because prices and futures_prices together store all of its rows.
{{ config(materialized='view') }}

with quotes as (
    select * from {{ ref('int_quotes') }}
),

rejected_quotes as (
    select * from {{ ref('int_rejected_quotes') }}
),

sources as (
    select * from {{ ref('int_quote_sources_selected') }}
),

staged_quotes as (
    select * from {{ ref('stg_quotes') }}
),

-- A lower-ranked file supplies a rejected date if its value is within 10% of the expected one.
replacements as (
    select
        sources.instrument_id,
        sources.commodity is not null as is_contract,
        sources.instrument,
        sources.commodity,
        sources.month_code,
        sources.contract_year,
        staged_quotes.date,
        staged_quotes.value / rejected_quotes.split_factor as value,
        staged_quotes.volume,
        staged_quotes.open_interest,
        sources.source_file
    from rejected_quotes
    inner join sources on rejected_quotes.instrument_id = sources.instrument_id
    inner join staged_quotes
        on sources.instrument = staged_quotes.instrument
            and sources.file_id = staged_quotes.file_id
            and rejected_quotes.date = staged_quotes.date
    where
        sources.is_used
        and staged_quotes.value != rejected_quotes.reported_value
        and abs(staged_quotes.value / rejected_quotes.expected_value - 1) <= 0.1
    qualify
        row_number() over (
            partition by sources.instrument_id, staged_quotes.date order by sources.source_rank
        ) = 1
)

select
    quotes.instrument_id,
    quotes.is_contract,
    quotes.instrument,
    quotes.commodity,
    quotes.month_code,
    quotes.contract_year,
    quotes.date,
    quotes.value,
    quotes.volume,
    quotes.open_interest,
    quotes.source_file
from quotes
anti join rejected_quotes using (instrument_id, date)
union all
select * from replacements
