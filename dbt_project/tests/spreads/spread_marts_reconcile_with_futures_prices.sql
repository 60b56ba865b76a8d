-- Returns the marts whose row count differs from the count that futures_prices implies. A settle
-- up to expiry has a row in forward_curve, and a row in calendar_spreads for each contract that
-- settled on the same date and delivers 1 to 12 months later.
with settles as (
    select
        prices.date <= contracts.last_trade_date as is_live,
        count(*) over (
            partition by prices.commodity, prices.date
            order by 12 * year(contracts.first_delivery_date) + month(contracts.first_delivery_date)
            range between 1 following and 12 following
        ) as far_leg_count
    from {{ ref('futures_prices') }} as prices
    inner join {{ ref('contracts') }} as contracts using (commodity, month_code, contract_year)
),

row_counts as (
    select
        'calendar_spreads' as mart,
        coalesce(sum(far_leg_count) filter (is_live), 0) as expected_count,
        (select count(*) from {{ ref('calendar_spreads') }}) as actual_count
    from settles
    union all
    select
        'forward_curve' as mart,
        count(*) filter (is_live) as expected_count,
        (select count(*) from {{ ref('forward_curve') }}) as actual_count
    from settles
)

select * from row_counts
where actual_count != expected_count
