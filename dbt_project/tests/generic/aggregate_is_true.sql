{# Returns the groups of `group_by` for which the aggregate `expression` is false or null. #}
{% test aggregate_is_true(model, group_by, expression) %}
    select {{ group_by | join(', ') }}
    from {{ model }}
    group by {{ group_by | join(', ') }}
    having ({{ expression }}) is not true
{% endtest %}
