{# Return the calendar month, 1 to 12, of the futures `month_code`. #}
{% macro get_month_number(month_code) -%}
    strpos('FGHJKMNQUVXZ', {{ month_code }})
{%- endmacro %}
