-- Returns the instruments whose row count in prices or futures_prices is inconsistent with their
-- staged files. With one used file, the accepted and rejected rows sum to its count. With several,
-- they sum to at least the largest count and at most the total. A price override can add a row.
with staged_sources as (
    select
        instrument,
        file_id,
        count(*) as row_count
    from {{ ref('stg_quotes') }}
    group by instrument, file_id
),

row_counts as (
    select
        instrument,
        staged_sources.row_count as staged_count
    from staged_sources
    left join {{ ref('int_quote_sources_selected') }} as sources using (instrument, file_id)
    where sources.is_used is not false
    union all by name
    select
        series as instrument,
        count(*) as mart_count,
        count(*) filter (source_file = 'studies.yml') as override_count
    from {{ ref('prices') }}
    group by series
    union all by name
    select
        format('{} {}{}', commodity, month_code, contract_year) as instrument,
        count(*) as mart_count,
        count(*) filter (source_file = 'studies.yml') as override_count
    from {{ ref('futures_prices') }}
    group by commodity, month_code, contract_year
    union all by name
    select
        series as instrument,
        count(*) as mart_count
    from {{ ref('rejected_prices') }}
    group by series
)

select
    instrument,
    max(staged_count) as min_expected_count,
    sum(staged_count) + coalesce(sum(override_count), 0) as max_expected_count,
    sum(mart_count) as actual_count
from row_counts
group by instrument
having (actual_count between min_expected_count and max_expected_count) is not true
