{#
    Returns the values of the composite key `columns` that have no row in the relation `to`.
    `to_columns` names the key in `to`, and defaults to `columns`. A key with a null is ignored.
#}
{% test references(model, columns, to, to_columns=none) %}
    with child_keys as (
        select distinct {{ columns | join(', ') }}
        from {{ model }}
        where {{ columns | join(' is not null and ') }} is not null
    )

    select child_keys.*
    from child_keys
    anti join {{ to }} as parent_rows
        on
            {% for column in columns -%}
                {{ 'and' if not loop.first }}
                child_keys.{{ column }} = parent_rows.{{ (to_columns or columns)[loop.index0] }}
            {% endfor %}
{% endtest %}
