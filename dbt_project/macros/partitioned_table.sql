{#
    A table that replaces only its rows from the watermarks on, if `dbt build` has found any: see
    carryout_dbt/node_reuse.py. `meta.partition_key` lists `commodity`, `date` or both, or else
    `study` and `contract_year`.

    This is exact under one condition: a row depends on no input row of another `commodity` or
    `study`, and on none with a later `date` (or `report_date`) or `contract_year`, for each of these
    columns that is listed. A change to an input that has no listed column replaces every row.
#}
{% materialization partitioned_table, adapter='duckdb' %}
    {%- set relation = this.incorporate(type='table') -%}
    {%- set condition = get_watermark_condition() | trim -%}
    {% call statement('main') %}
        {% if condition == 'true' %}
            drop {{ (load_cached_relation(this) or relation).type }} if exists {{ relation }};
            {{ create_table_as(false, relation, compiled_code) }}
        {% else %}
            comment on table {{ relation }} is null;
            delete from {{ relation }} where {{ condition }};
            insert into {{ relation }} by name
            select * from ({{ compiled_code }}) where {{ condition }};
        {% endif %}
    {% endcall %}
    {% do adapter.commit() %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}
