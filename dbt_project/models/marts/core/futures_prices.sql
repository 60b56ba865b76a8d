{{ config(materialized='partitioned_table', meta={'partition_key': ['commodity', 'date']}) }}

with quotes as (
    select * from {{ ref('int_valid_quotes') }}
)

select
    commodity,
    month_code,
    contract_year,
    date,
    value as settle,
    volume,
    open_interest,
    source_file
from quotes
where is_contract
order by commodity, contract_year, month_code, date
