{#
    Return the trading days of each risk horizon, in ascending order. Each is a multiple of 5. No
    horizon runs past first notice, so any length above a contract's life gives `first_notice`.
#}
{% macro get_risk_horizons() %}
    {{ return({'1w': 5, '1m': 20, '3m': 60, 'first_notice': 10000}) }}
{% endmacro %}

{# Return the level of each quantile column of spread_risk. A test compares them with Python's. #}
{% macro get_risk_levels() %}
    {{ return({
        'p05': 0.05, 'p10': 0.1, 'p25': 0.25, 'p50': 0.5, 'p75': 0.75, 'p90': 0.9, 'p95': 0.95
    }) }}
{% endmacro %}

{#
    The shortest horizon of at least `day_count` trading days. Its model makes the forecast, so
    horizons that end on the same day have the same distribution.
#}
{% macro get_model_horizon(day_count) -%}
    case
    {%- for horizon, max_day_count in get_risk_horizons().items() %}
            when {{ day_count }} <= {{ max_day_count }} then '{{ horizon }}'
    {%- endfor %}
    end
{%- endmacro %}

{#
    The unit of a move over `day_count` trading days. The daily variance starts at scale squared,
    and rises towards delivery in inverse proportion to days_to_notice + 100.
#}
{% macro compute_move_unit() -%}
    scale
    * sqrt((days_to_notice + 100) * ln((days_to_notice + 100) / (days_to_notice - day_count + 100)))
{%- endmacro %}

{#
    The scale that a recent shock adds in quadrature, in units of compute_move_unit. A shock can
    reverse only once, so in price units this scale is the same at every horizon.
#}
{% macro compute_shock_scale() -%}
    0.55 * shock_ratio * scale / ({{ compute_move_unit() }})
{%- endmacro %}

{#
    The exponentially weighted mean of `term` over the rows of `window` up to the current one. The
    rows need a `row_index` from 0, and `term` must be NULL on exactly the first `null_count`.
    The offset of 4,000 keeps the weights finite for 8,000 rows at a `decay` of 0.85.
#}
{% macro compute_ewma(term, decay, window, null_count=1) -%}
    sum(({{ term }}) * pow({{ decay }}, 4000 - row_index)) over {{ window }}
    * pow({{ decay }}, row_index - 4000) * (1 - {{ decay }})
    / nullif(1 - pow({{ decay }}, row_index + 1 - {{ null_count }}), 0)
{%- endmacro %}

{#
    Select each studied commodity's dates with a price, and the previous one. A row that is keyed by
    the first such date on which it is complete depends on no later input.
#}
{% macro select_market_dates() -%}
    select
        commodity,
        date,
        lag(date, 1, date) over (partition by commodity order by date) as previous_date
    from (
        select distinct commodity, date from {{ ref('int_spread_prices') }}
        where commodity in (select commodity from {{ ref('int_risk_contracts') }})
    )
{%- endmacro %}
