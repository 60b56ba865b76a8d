{{ config(
    materialized='partitioned_table',
    meta={'partition_key': ['commodity', 'date'], 'has_cross_commodity_legs': true}
) }}

with legs as (
    select * from {{ ref('int_leg_contracts') }}
),

-- forward_curve has the settles up to each contract's last trading day.
leg_prices as (
    select
        legs.*,
        curve.date,
        curve.settle,
        curve.volume
    from legs
    inner join {{ ref('forward_curve') }} as curve
        on
            legs.leg_commodity = curve.commodity
            and legs.month_code = curve.month_code
            and legs.leg_contract_year = curve.contract_year
)

select
    commodity,
    spread,
    contract_year,
    date,
    structure_name is not null as is_structure,
    (min(last_trade_date) - date)::integer as days_to_expiry,
    -- A sum of decimals does not depend on the order of its terms. Rounding removes the
    -- floating-point error of prices such as 45.13, so that equal spreads compare equal.
    round(sum((weight * settle)::decimal(38, 12))::double, 8) as value,
    any_value(settle) filter (is_front) as front_settle,
    arg_max(settle, leg_index) as last_leg_settle,
    case
        when bool_or(volume = 0) then true
        when count(volume) = leg_count then false
    end as has_no_volume
from leg_prices
where {{ get_watermark_condition() }}
group by commodity, spread, contract_year, date, structure_name, leg_count
having count(*) = leg_count
