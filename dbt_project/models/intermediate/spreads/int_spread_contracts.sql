with legs as (
    select
        *,
        leg_index = min(leg_index) over (partition by commodity, spread, contract_year, label)
            as is_new_month
    from {{ ref('int_leg_contracts') }}
)

select
    commodity,
    spread,
    contract_year,
    structure_name is not null as is_structure,
    concat_ws(
        ' ', string_agg(label, '/' order by leg_index) filter (is_new_month), structure_name
    ) as label,
    any_value(market_year) filter (is_front) as market_year,
    min(first_notice_date) as first_notice_date,
    min(last_trade_date) as last_trade_date,
    max(first_delivery_date) as far_delivery_date
from legs
group by commodity, spread, contract_year, structure_name
