{#
    Return the configured schema without dbt's target prefix, since a workspace has one user.
    A model with no configured schema is built in main, which is published.
#}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ custom_schema_name or target.schema }}
{%- endmacro %}
