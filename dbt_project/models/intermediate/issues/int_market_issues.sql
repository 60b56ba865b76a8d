{{ config(materialized='ephemeral') }}

with contract_series as (
    select * from {{ ref('stg_contract_series') }}
),

prices as (
    select * from {{ ref('prices') }}
)

select
    'warning' as severity,
    'series_is_contract' as issue_code,
    contract_series.study,
    contract_series.study as subject,
    format(
        'The series entry {0} is a {1} contract, which is in futures_prices and is not a series. '
        || 'To use it as a series, ingest its file with another --name. To read every {1} contract '
        || 'as a series, add `{1}: false` under commodities in studies.yml.',
        contract_series.series, contract_series.commodity
    ) as message
from contract_series
anti join prices on contract_series.series = prices.series
