{{ config(materialized='partitioned_table', meta={'partition_key': ['commodity']}) }}

{% set single_contract_fraction = 0.6 %}
{% set min_delivery_days = 7 %}

with quotes as (
    select * from {{ ref('int_quotes') }}
    where {{ get_watermark_condition() }}
),

contract_dates as (
    select * from {{ ref('stg_contract_dates') }}
),

commodities as (
    select * from {{ ref('stg_commodities') }}
),

settles as (
    select
        quotes.instrument_id,
        quotes.commodity,
        quotes.date,
        quotes.volume,
        quotes.is_confirmed,
        contract_dates.last_trade_date,
        commodities.price_floor,
        commodities.curve_tolerance,
        -- First notice can follow the last trade, and a cash-settled contract has none.
        least(
            contract_dates.first_notice_date,
            contract_dates.last_trade_date - {{ min_delivery_days }}
        ) as delivery_start_date,
        ln(quotes.value - commodities.price_floor) as log_price,
        dense_rank() over (partition by quotes.commodity order by quotes.date) as date_index
    from quotes
    inner join contract_dates using (commodity, month_code, contract_year)
    inner join commodities on quotes.commodity = commodities.commodity
    where
        quotes.is_contract
        and quotes.value > commodities.price_floor
        and not quotes.is_future_dated
        and quotes.date <= contract_dates.last_trade_date
),

changes as (
    select
        *,
        log_price - lag(log_price) over by_contract as log_change,
        date_index - lag(date_index) over by_contract = 1 as is_consecutive,
        -- Tolerances grow with the square root of a gap that is longer than a week.
        sqrt(greatest((date - lag(date) over by_contract) / 7, 1)) as gap_factor
    from settles
    window by_contract as (partition by instrument_id order by date)
),

-- Unchanged settles may be stale, so they are no evidence of the curve's move. Of two middle
-- values, the smaller one is the median, so that one bad leg of two does not move it.
median_changes as (
    select
        commodity,
        date,
        list_sort(list(log_change)) as sorted_changes,
        sorted_changes[(count(*) + 1) // 2] as lower_median,
        sorted_changes[count(*) // 2 + 1] as upper_median,
        if(abs(lower_median) < abs(upper_median), lower_median, upper_median) as median_change,
        max(gap_factor * curve_tolerance)
        * if(count(*) > 1, 1, {{ single_contract_fraction }}) as max_move
    from changes
    where is_consecutive and log_change != 0
    group by commodity, date
),

-- A move past max_move is an error in every contract, such as a day in another unit.
curve_moves as (
    select
        commodity,
        date,
        if(abs(median_change) <= max_move, median_change, 0) as curve_move,
        -- A decimal sum is exact, so it does not depend on the order of parallel additions.
        (sum(curve_move::decimal(18, 12)) over (partition by commodity order by date))::double
            as curve_level
    from median_changes
)

select
    changes.instrument_id,
    changes.commodity,
    changes.date,
    changes.volume,
    changes.is_confirmed,
    changes.delivery_start_date,
    changes.last_trade_date,
    changes.price_floor,
    changes.log_price,
    changes.log_change,
    changes.gap_factor,
    if(curve_moves.date = changes.date, curve_moves.curve_move, 0) as curve_move,
    coalesce(curve_moves.curve_level, 0) as curve_level
from changes
asof left join curve_moves
    on changes.commodity = curve_moves.commodity and changes.date >= curve_moves.date
