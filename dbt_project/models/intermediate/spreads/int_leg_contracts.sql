with legs as (
    select * from {{ ref('int_spread_legs') }}
),

contracts as (
    select * from {{ ref('contracts') }}
)

select
    legs.commodity,
    legs.spread,
    legs.structure_name,
    legs.leg_count,
    legs.leg_index,
    legs.leg_commodity,
    legs.month_code,
    legs.weight,
    legs.is_front,
    contracts.contract_year - legs.year_offset as contract_year,
    contracts.contract_year as leg_contract_year,
    contracts.label,
    contracts.market_year,
    contracts.first_notice_date,
    contracts.first_delivery_date,
    contracts.last_trade_date
from legs
inner join contracts
    on legs.leg_commodity = contracts.commodity and legs.month_code = contracts.month_code
qualify
    legs.leg_count = count(*) over (
        partition by legs.commodity, legs.spread, contracts.contract_year - legs.year_offset
    )
