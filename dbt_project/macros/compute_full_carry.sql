{# Add to `storage_cost` the interest on `price` for `day_count` days of a 360-day year. #}
{% macro compute_full_carry(storage_cost, day_count, price, interest_rate_pct) -%}
    ({{ storage_cost }} + ({{ day_count }}) * {{ price }} * {{ interest_rate_pct }} / 100 / 360)
{%- endmacro %}
