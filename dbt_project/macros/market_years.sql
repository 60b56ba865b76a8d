{#
    The marketing year whose ratios a contract uses: its own `market_year`, or the report's
    `newest_market_year` as a proxy until WASDE covers that year. A null `newest_market_year` gives
    `market_year`.
#}
{% macro effective_market_year(market_year, newest_market_year) -%}
    least({{ market_year }}, {{ newest_market_year }})
{%- endmacro %}
