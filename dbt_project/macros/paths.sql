{# List arithmetic. A path is the list of one series' values in ascending date order. #}

{% macro compute_differences(path) -%}
    list_transform(range(1, len({{ path }})), lambda i: {{ path }}[i + 1] - {{ path }}[i])
{%- endmacro %}

{# Null unless every value is positive. #}
{% macro compute_log_returns(path) -%}
    case when list_min({{ path }}) > 0 then
        list_transform(range(1, len({{ path }})), lambda i: ln({{ path }}[i + 1] / {{ path }}[i]))
    end
{%- endmacro %}

{# The tolerance covers rounding error from interpolation and averaging, which scaling amplifies. #}
{% macro is_constant_range(min_value, max_value) -%}
    ({{ max_value }} - {{ min_value }} <= 1e-12 * abs({{ max_value }}))
{%- endmacro %}

{# tsfresh's estimator. `deviations` is a path minus its mean. #}
{% macro compute_autocorrelation(deviations, lag) -%}
    case when len({{ deviations }}) > {{ lag }} then
        list_inner_product({{ deviations }}[:-{{ lag + 1 }}], {{ deviations }}[{{ lag + 1 }}:])
        / (len({{ deviations }}) - {{ lag }})
        / nullif(list_var_pop({{ deviations }}), 0)
    end
{%- endmacro %}

{#
    The largest fractional decline from a running maximum; null unless every value is positive.
    The reduction's state is [running maximum, maximum drawdown].
#}
{% macro compute_max_drawdown(path) -%}
    case when list_min({{ path }}) > 0 then
        list_reduce(
            list_transform({{ path }}, lambda price: [price, 0]),
            lambda state, x: [greatest(state[1], x[1]), greatest(state[2], 1 - x[1] / state[1])]
        )[2]
    end
{%- endmacro %}
