{{ config(materialized='partitioned_table', meta={'partition_key': ['commodity', 'date']}) }}

-- A volatility needs the contract's whole history, so the watermark selects contracts, not days.
with dated_contracts as (
    select
        *,
        final_date as date
    from {{ ref('int_risk_contracts') }}
),

contracts as (
    select * exclude (date) from dated_contracts
    where {{ get_watermark_condition() }}
),

settles as (
    select
        commodity,
        spread,
        contract_year,
        date,
        prices.value,
        prices.front_settle * contracts.front_weight as front_value,
        trading_days.day_index,
        greatest(contracts.final_day_index - trading_days.day_index, 1) as days_to_notice,
        contracts.is_structure,
        contracts.model_group,
        contracts.final_date,
        contracts.month_count,
        contracts.crosses_crop_year
    from {{ ref('int_spread_prices') }} as prices
    inner join contracts using (commodity, spread, contract_year)
    -- An inner join could be reordered to join contracts to every day of their commodity first.
    left join {{ ref('int_trading_days') }} as trading_days using (commodity, date)
    where date < contracts.final_date
),

-- Each change is divided by the square root of its trading days, so that gaps do not inflate it.
changes as (
    select
        *,
        {% for name, column, row_count in [
            ('day_change', 'value', 1), ('week_change', 'value', 5), ('month_change', 'value', 20),
            ('front_change', 'front_value', 1)
        ] %}
            ({{ column }} - lag({{ column }}, {{ row_count }}) over by_date)
            / sqrt(greatest(day_index - lag(day_index, {{ row_count }}) over by_date, 1))
                as {{ name }},
        {% endfor %}
        row_number() over by_date - 1 as row_index
    from settles
    window by_date as (partition by commodity, spread, contract_year order by date)
),

volatilities as (
    select
        *,
        sqrt({{ compute_ewma('day_change * day_change', 0.94, 'to_date') }}) as ewma_volatility,
        {{ compute_ewma('abs(day_change)', 0.85, 'to_date') }} as fast_volatility,
        {{ compute_ewma('abs(day_change)', 0.985, 'to_date') }} as slow_volatility,
        {{ compute_ewma('abs(week_change)', 0.97, 'to_date', 5) }} as week_volatility,
        {{ compute_ewma('value', 0.93, 'to_date', 0) }} as fast_mean,
        {{ compute_ewma('value', 0.98, 'to_date', 0) }} as slow_mean,
        {{ compute_ewma('abs(front_change)', 0.97, 'to_date') }} as front_volatility,
        {{ compute_ewma('abs(front_change)', 0.85, 'to_date') }} as fast_front_volatility
    from changes
    window
        to_date as (
            partition by commodity, spread, contract_year order by date rows unbounded preceding
        )
),

-- A new contract starts from a daily move of 0.1% of the price. The floor is for a flat spread.
scales as (
    select
        *,
        greatest(abs(front_value), 10 * front_volatility, abs(value), 1e-9) as price,
        pow(0.7, row_index) as prior_weight,
        coalesce(
            (0.8 * ewma_volatility + slow_volatility + coalesce(week_volatility, slow_volatility))
            / 3,
            0
        ) as volatility,
        (1 - prior_weight) * volatility + (0.001 * prior_weight + 0.0001) * price as scale
    from volatilities
),

-- A shock is the part of a daily move in excess of the previous day's scale.
shocks as (
    select
        *,
        greatest(abs(day_change) - lag(scale) over by_date, 0) as shock
    from scales
    window by_date as (partition by commodity, spread, contract_year order by date)
),

recent_shocks as (
    select
        *,
        greatest(
            {% for age in range(1, 5) %}
                pow(0.6, {{ age }}) * lag(shock, {{ age }}, 0) over by_date,
            {% endfor %}
            shock
        ) as recent_shock
    from shocks
    window by_date as (partition by commodity, spread, contract_year order by date)
),

-- Rounding removes the last bits, in which a window's sum depends on the later rows.
features as (
    select
        commodity,
        spread,
        contract_year,
        date,
        is_structure,
        model_group,
        final_date,
        day_index,
        days_to_notice,
        days_to_notice > 260 as is_deferred,
        value,
        exp(round(ln(scale), 5)) as scale,
        if(row_index >= 20, ewma_volatility::real, null) as ewma_volatility,
        dayofyear(date)::integer as day_of_year,
        dayofyear(final_date)::integer as notice_day_of_year,
        crosses_crop_year,
        month_count,
        {% for name in ['fast', 'slow', 'week', 'front'] %}
            round(ln(0.1 + coalesce({{ name }}_volatility / scale, 1)), 4)
                as {{ name }}_volatility_ratio,
        {% endfor %}
        round(ln(0.1 + coalesce(fast_front_volatility / nullif(front_volatility, 0), 1)), 4)
            as front_volatility_trend,
        round(ln(0.001 + coalesce(front_volatility / price, 0.01)), 4) as relative_front_volatility,
        round(ln(scale / price), 4) as relative_scale,
        round(asinh(100 * value / price / month_count), 4) as carry,
        {% for name in ['day', 'week', 'month'] %}
            round(asinh(coalesce({{ name }}_change / scale, 0)), 4) as {{ name }}_move,
        {% endfor %}
        round(asinh((value - fast_mean) / scale / 2.5), 4) as fast_trend,
        round(asinh((value - slow_mean) / scale / 5), 4) as slow_trend,
        round(asinh(value / scale / 10), 4) as level,
        round(recent_shock / scale, 4) as shock_ratio
    from recent_shocks
    where {{ get_watermark_condition() }}
),

-- Unlike a mean of doubles, a mean of decimals does not depend on the order of its terms.
curves as (
    select
        commodity,
        date,
        {% for name in ['carry', 'week_move', 'month_move'] %}
            avg({{ name }}::decimal(9, 4)) as {{ name }},
        {% endfor %}
        arg_min(carry, 100 * days_to_notice + month_count) as front_carry
    from features
    where not is_structure and not is_deferred
    group by commodity, date
)

select
    features.*,
    {% for name in ['carry', 'week_move', 'month_move'] %}
        coalesce(curves.{{ name }}, features.{{ name }}) as curve_{{ name }},
    {% endfor %}
    coalesce(curves.front_carry, features.carry) as front_carry
from features
left join curves using (commodity, date)
