{# Returns the values of the composite key `columns` that occur in more than one row. #}
{% test unique_key(model, columns) %}
    select {{ columns | join(', ') }}
    from {{ model }}
    -- Grouping by hash first uses far less memory on a large table.
    where hash({{ columns | join(', ') }}) in (
        select hash({{ columns | join(', ') }}) from {{ model }} group by all having count(*) > 1
    )
    group by all
    having count(*) > 1
{% endtest %}
