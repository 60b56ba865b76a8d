{{ config(materialized='partitioned_table', meta={'partition_key': ['commodity', 'date']}) }}

with pairs as (
    select * from {{ ref('int_contract_pairs') }}
),

prices as (
    select * from {{ ref('int_spread_prices') }}
    where {{ get_watermark_condition() }}
),

interest as (
    select * from {{ ref('int_interest_rates') }}
),

storage as (
    select * from {{ ref('int_storage_costs') }}
),

quotes as (
    select
        pairs.*,
        prices.date,
        prices.value,
        prices.front_settle as near_settle,
        prices.last_leg_settle as far_settle,
        prices.has_no_volume
    from pairs
    inner join prices using (commodity, spread, contract_year)
),

spreads_with_carry as (
    select
        quotes.*,
        interest.interest_rate_pct,
        interest.interest_source,
        storage.storage_cost,
        {{ compute_full_carry(
            'storage.storage_cost', 'quotes.storage_end_date - quotes.storage_start_date',
            'quotes.near_settle', 'interest.interest_rate_pct'
        ) }} as full_carry
    from quotes
    inner join interest on quotes.date = interest.date
    asof left join storage
        on
            quotes.commodity = storage.commodity
            and quotes.spread = storage.spread
            and quotes.contract_year = storage.contract_year
            -- The exchange announces a rate after that day's settlement.
            and quotes.date > storage.announcement_date
)

select
    commodity,
    spread,
    contract_year,
    date,
    (last_trade_date - date)::integer as days_to_expiry,
    value,
    100 * (far_settle - near_settle) / full_carry as pct_full_carry,
    label,
    near_settle,
    far_settle,
    has_no_volume,
    full_carry,
    storage_cost,
    interest_rate_pct,
    interest_source
from spreads_with_carry
order by commodity, spread, contract_year, date
