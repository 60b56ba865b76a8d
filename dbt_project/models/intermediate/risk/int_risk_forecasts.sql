{{ config(materialized='partitioned_table', meta={'partition_key': ['commodity', 'date']}) }}

{% set levels = get_risk_levels() %}

with features as (
    select * from {{ ref('int_risk_features') }}
    where {{ get_watermark_condition() }}
),

studied_spreads as (
    select distinct
        commodity,
        commodity_spread as spread
    from {{ ref('study_spreads') }}
),

target_days as (
    select * from {{ ref('int_trading_days') }}
    where is_trading_day
),

horizons as (
    select
        unnest({{ get_risk_horizons().keys() | list }}) as horizon,
        unnest({{ get_risk_horizons().values() | list }}) as max_day_count
),

-- roll_board needs the first_notice horizon of every pair.
requests as (
    select
        features.*,
        horizons.horizon,
        least(features.days_to_notice, horizons.max_day_count) as day_count
    from features
    cross join horizons
    left join studied_spreads using (commodity, spread)
    where
        studied_spreads.spread is not null
        or (horizons.horizon = 'first_notice' and not features.is_structure)
),

designs as (
    select
        commodity,
        model_group,
        is_deferred,
        spread,
        contract_year,
        date,
        horizon,
        final_date,
        day_index,
        days_to_notice,
        day_count,
        value,
        {{ compute_move_unit() }} as move_unit,
        {{ compute_shock_scale() }} as shock_scale,
        ewma_volatility,
        year(date) as year,
        {{ get_model_horizon('day_count') }} as model_horizon,
        {{ list_risk_terms() }} as terms
    from requests
),

-- The volatility baseline has no coefficients. RiskModel has the same formula, for calibration.
parameters as (
    select
        designs.*,
        models.offsets,
        {% for name, bound in [('scale', 1.5), ('shift', 0.6), ('skew', 0.1)] %}
            least(greatest(
                coalesce(list_dot_product(designs.terms, models.{{ name }}_coefficients), 0),
                -{{ bound }}
            ), {{ bound }})::double as {{ name }}_score,
        {% endfor %}
        if(models.scale_coefficients is null, 'volatility baseline', 'model') as method
    from designs
    inner join {{ ref('int_risk_models') }} as models
        using (commodity, model_group, is_deferred, year)
    where designs.model_horizon = models.horizon
),

moves as (
    select
        *,
        move_unit * sqrt(exp(2 * scale_score) + shock_scale * shock_scale) as move_scale,
        {% for level in (levels.values() | list) + [0.025, 0.975] %}
            move_scale * (
                offsets[{{ loop.index }}] + shift_score
                + skew_score * pow(ln({{ level }} / (1 - {{ level }})), 2)
            ) as move_{{ loop.index }},
        {% endfor %}
        list_sort([move_1, move_2, move_3, move_4, move_5, move_6, move_7]) as quantile_moves
    from parameters
)

select
    moves.commodity,
    moves.spread,
    moves.contract_year,
    moves.date,
    moves.horizon,
    if(moves.day_count = moves.days_to_notice, moves.final_date, target_days.date) as target_date,
    moves.final_date,
    moves.day_count,
    moves.method,
    moves.value,
    moves.ewma_volatility,
    {% for name in levels %}
        round(moves.value + moves.quantile_moves[{{ loop.index }}], 8) as {{ name }},
    {% endfor %}
    -- A path includes its first and last day, and the paths of the shorter horizons.
    round(moves.value + min(least(moves.move_8, moves.quantile_moves[1], 0)) over by_horizon, 8)
        as path_low_p05,
    round(moves.value + max(greatest(moves.move_9, moves.quantile_moves[7], 0)) over by_horizon, 8)
        as path_high_p95
from moves
left join target_days
    on
        moves.commodity = target_days.commodity
        and moves.day_index + moves.day_count = target_days.day_index
window
    by_horizon as (
        partition by moves.commodity, moves.spread, moves.contract_year, moves.date
        order by moves.day_count
    )
