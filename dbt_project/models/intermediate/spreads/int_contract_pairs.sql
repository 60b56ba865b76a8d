with legs as (
    select * from {{ ref('int_leg_contracts') }}
    where structure_name is null
),

spread_contracts as (
    select * from {{ ref('int_spread_contracts') }}
)

select
    commodity,
    spread,
    contract_year,
    far.leg_contract_year as far_contract_year,
    spread_contracts.label,
    near.market_year,
    far.market_year as far_market_year,
    near.first_notice_date,
    near.last_trade_date,
    near.first_delivery_date as storage_start_date,
    far.first_delivery_date as storage_end_date
from spread_contracts
inner join legs as near using (commodity, spread, contract_year)
inner join legs as far using (commodity, spread, contract_year)
where near.leg_index = 1 and far.leg_index = 2
