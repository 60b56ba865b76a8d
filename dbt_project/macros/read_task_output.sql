{#
    Select the rows of output `name` of every task of the Python model `model`, with the task's key.
    The rows are in files of the task cache, so a model that uses this macro must not be a view.
    A partitioned table reads only the tasks that it recomputes, so their key has its columns.
    In a unit test, supply the rows with `overrides: {macros: {read_task_output: <query>}}`.
#}
{% macro read_task_output(model, name) -%}
    {%- set tasks = ref(model) -%}
    {#- read_parquet accepts no subquery. The table is absent in `dbt compile` before a build. -#}
    {%- set query = 'select task_hash from ' ~ tasks ~ ' where ' ~ get_watermark_condition() -%}
    {%- set task_hashes = run_query(query).columns[0].values()
        if execute and load_relation(tasks) else [] -%}
    select * from read_parquet(
        carryout_task_files('{{ model }}', '{{ name }}', {{ task_hashes | list }}),
        hive_partitioning = false
    )
    where exists (select 1 from {{ tasks }})
{%- endmacro %}
