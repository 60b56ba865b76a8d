{{ config(materialized='partitioned_table', meta={'partition_key': ['study', 'contract_year']}) }}

with features as (
    select
        * exclude (features),
        unnest(features) as entry
    from {{ ref('spread_samples') }}
    where date = settle_date
)

select
    study,
    spread,
    contract_year,
    date,
    report_date,
    market_year,
    is_proxy_year,
    entry['feature'] as feature,
    entry['value'] as value
from features
order by study, spread, contract_year, date, feature
