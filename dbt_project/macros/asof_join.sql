{#
    Select each row of `requests` (series, date) with the latest `value` of `observations` that is
    available on its date. A row is dropped if no value is available, or if the latest has expired.
    `observations` has the columns of int_series_availability.
#}
{% macro asof_join_with_expiry(requests, observations) -%}
    select
        {{ requests }}.*,
        {{ observations }}.value
    from {{ requests }}
    asof join {{ observations }}
        on {{ requests }}.series = {{ observations }}.series
            and {{ requests }}.date >= {{ observations }}.available_date
    where {{ requests }}.date <= {{ observations }}.expiry_date
{%- endmacro %}
