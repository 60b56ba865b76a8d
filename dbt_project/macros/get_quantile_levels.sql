{# The levels of columns p10 to p90, as a SQL list. A test compares them with the Python models'. #}
{% macro get_quantile_levels() -%}
    [0.1, 0.25, 0.5, 0.75, 0.9]
{%- endmacro %}
