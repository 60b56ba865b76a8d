{# Convert `text` to lower case, with one underscore between runs of letters and digits. #}
{% macro to_snake_case(text) -%}
    trim(regexp_replace(lower({{ text }}), '[^a-z0-9]+', '_', 'g'), '_')
{%- endmacro %}
