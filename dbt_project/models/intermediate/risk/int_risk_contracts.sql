with spread_contracts as (
    select
        *,
        least(first_notice_date, last_trade_date) as final_date
    from {{ ref('int_spread_contracts') }}
),

legs as (
    select
        commodity,
        spread,
        contract_year,
        12 * leg_contract_year + {{ get_month_number('month_code') }} as month_index,
        if(leg_commodity = commodity, market_year, null) as market_year,
        if(is_front, abs(weight), null) as front_weight
    from {{ ref('int_leg_contracts') }}
),

spans as (
    select
        commodity,
        spread,
        contract_year,
        greatest(max(month_index) - min(month_index), 1)::integer as month_count,
        count(distinct market_year) > 1 as crosses_crop_year,
        max(front_weight) as front_weight
    from legs
    group by commodity, spread, contract_year
)

select
    commodity,
    spread,
    contract_year,
    spread_contracts.is_structure,
    if(spread_contracts.is_structure, spread, 'calendar spreads') as model_group,
    spread_contracts.label,
    spread_contracts.final_date,
    trading_days.day_index as final_day_index,
    spans.month_count,
    spans.crosses_crop_year,
    spans.front_weight
from spread_contracts
inner join spans using (commodity, spread, contract_year)
inner join {{ ref('int_trading_days') }} as trading_days using (commodity)
where spread_contracts.final_date = trading_days.date
