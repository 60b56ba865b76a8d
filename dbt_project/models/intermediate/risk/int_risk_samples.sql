{{ config(materialized='partitioned_table', meta={'partition_key': ['commodity', 'date']}) }}

{% set horizons = get_risk_horizons() %}

with fit_dates as materialized (
    select
        commodity,
        date,
        date_trunc('year', previous_date) as period_start,
        date_trunc('year', date) as period_end
    from ({{ select_market_dates() }})
    where year(previous_date) < year(date) and {{ get_watermark_condition() }}
),

target_days as materialized (
    select
        commodity,
        trading_days.day_index,
        fit_dates.date as fit_date
    from {{ ref('int_trading_days') }} as trading_days
    inner join fit_dates using (commodity)
    where
        trading_days.is_trading_day
        and trading_days.date >= fit_dates.period_start
        and trading_days.date < fit_dates.period_end
),

-- A curve of n months has n * n pairs, whose moves are mostly sums of each other's. So the longer
-- pairs are sampled only every week_stride weeks.
contracts as (
    select
        contracts.*,
        if(
            contracts.is_structure,
            1,
            ceil(contracts.month_count * pow(len(commodities.month_codes), 2) / 75)
        )::integer as week_stride
    from {{ ref('int_risk_contracts') }} as contracts
    inner join {{ ref('stg_commodities') }} as commodities using (commodity)
    semi join fit_dates
        on
            contracts.commodity = fit_dates.commodity
            and contracts.final_date >= fit_dates.period_start
),

-- Weeks are counted back from first notice, so every horizon starts and ends at the end of one.
weeks as (
    select
        commodity,
        spread,
        contract_year,
        contracts.week_stride,
        (contracts.final_day_index - trading_days.day_index) // 5 as weeks_to_notice,
        any_value(contracts.final_day_index) - 5 * weeks_to_notice as day_index,
        max(date) as last_date,
        arg_max(prices.value, date) as last_value,
        min(prices.value) as low,
        max(prices.value) as high
    from {{ ref('int_spread_prices') }} as prices
    inner join contracts using (commodity, spread, contract_year)
    -- An inner join could be reordered to join contracts to every day of their commodity first.
    left join {{ ref('int_trading_days') }} as trading_days using (commodity, date)
    where date <= contracts.final_date
    group by commodity, spread, contract_year, contracts.week_stride, weeks_to_notice
),

paths as (
    select
        {% for bound, function in [('low', 'min'), ('high', 'max')] %}
            [
                {% for day_count in horizons.values() %}
                    {{ function }}({{ bound }}) over (
                        by_week range between 1 following and {{ day_count // 5 }} following
                    ),
                {% endfor %}
            ] as path_{{ bound }}s,
        {% endfor %}
        *
    from weeks
    window by_week as (partition by commodity, spread, contract_year order by weeks_to_notice desc)
    qualify
        (weeks_to_notice + contract_year + ascii(spread) + ascii(spread[2:]))
        % (week_stride * if(weeks_to_notice > 52, 3, 1)) = 0
),

origins as materialized (
    select
        * exclude (path_lows, path_highs),
        unnest({{ horizons.keys() | list }}) as horizon,
        greatest(weeks_to_notice - unnest({{ horizons.values() | list }}) // 5, 0)
            as target_weeks_to_notice,
        unnest(path_lows) as path_low,
        unnest(path_highs) as path_high
    from paths
    where weeks_to_notice > 0
),

targets as materialized (
    select
        commodity,
        weeks.spread,
        weeks.contract_year,
        weeks.weeks_to_notice as target_weeks_to_notice,
        weeks.last_value,
        day_index,
        target_days.fit_date
    from weeks
    inner join target_days using (commodity, day_index)
),

moves as materialized (
    select
        commodity,
        spread,
        contract_year,
        origins.horizon,
        origins.last_date as date,
        targets.fit_date,
        targets.day_index as target_day_index,
        targets.last_value - origins.last_value as move,
        least(origins.path_low - origins.last_value, 0) as lowest_move,
        greatest(origins.path_high - origins.last_value, 0) as highest_move
    from origins
    inner join targets using (commodity, spread, contract_year, target_weeks_to_notice)
    where origins.horizon = {{ get_model_horizon('targets.day_index - origins.day_index') }}
),

samples as (
    select
        features.*,
        date as origin_date,
        moves.fit_date,
        moves.horizon,
        moves.move,
        moves.lowest_move,
        moves.highest_move,
        moves.target_day_index - features.day_index as day_count
    from moves
    inner join {{ ref('int_risk_features') }} as features
        using (commodity, spread, contract_year, date)
)

select
    commodity,
    model_group,
    is_deferred,
    horizon,
    fit_date as date,
    spread,
    contract_year,
    origin_date,
    day_count,
    {% for name in ['move', 'lowest_move', 'highest_move'] %}
        {{ name }} / ({{ compute_move_unit() }}) as {{ name }},
    {% endfor %}
    {{ compute_shock_scale() }} as shock_scale,
    {{ list_risk_terms() }} as terms
from samples
