{{ config(materialized='partitioned_table', meta={'partition_key': ['commodity', 'date']}) }}

with prices as (
    select * from {{ ref('futures_prices') }}
    where {{ get_watermark_condition() }}
),

contracts as (
    select * from {{ ref('contracts') }}
)

select
    prices.commodity,
    prices.date,
    row_number() over curve::integer as position,
    contracts.label,
    prices.month_code,
    prices.contract_year,
    contracts.market_year,
    (contracts.last_trade_date - prices.date)::integer as days_to_expiry,
    prices.settle,
    round(prices.settle - first(prices.settle) over curve, 8) as premium_to_front,
    prices.volume,
    prices.open_interest
from prices
inner join contracts
    on
        prices.commodity = contracts.commodity
        and prices.month_code = contracts.month_code
        and prices.contract_year = contracts.contract_year
-- price_overrides can confirm a settle after expiry, which validation otherwise rejects.
where prices.date <= contracts.last_trade_date
window curve as (partition by prices.commodity, prices.date order by contracts.last_trade_date)
order by prices.commodity, prices.date, position
