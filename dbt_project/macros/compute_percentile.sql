{# Return the fraction of the list `sample` that is below `value`. A tie counts half. #}
{% macro compute_percentile(value, sample) -%}
    list_avg(list_transform({{ sample }}, lambda element: (sign({{ value }} - element) + 1) / 2))
{%- endmacro %}
