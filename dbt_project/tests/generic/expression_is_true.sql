{# Returns the rows for which `expression` is false or null. It may use window functions. #}
{% test expression_is_true(model, expression) %}
    with evaluated_rows as (
        select
            *,
            ({{ expression }}) as expression_result
        from {{ model }}
    )

    select * from evaluated_rows
    where expression_result is not true
{% endtest %}
