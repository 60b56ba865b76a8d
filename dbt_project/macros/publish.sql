{#
    Publish only if every model, seed and data test passed or was reused in this invocation. Checking
    only for failures would let a later `dbt build --select other` publish rows that failed a test.
    The graph retains the tests of a disabled model, which never run.
#}
{% macro publish_marts(results) %}
    {% if execute and flags.WHICH in ('build', 'run') %}
        {% set passed_ids = results
            | selectattr('status', 'in', ('success', 'reused', 'pass', 'warn'))
            | map(attribute='node.unique_id') | list %}
        {% set unverified_nodes = graph.nodes.values()
            | selectattr('resource_type', 'in', ('model', 'seed', 'test'))
            | selectattr('config.enabled')
            | rejectattr('config.materialized', 'equalto', 'ephemeral')
            | rejectattr('unique_id', 'in', passed_ids) | list %}
        {% set is_partial = invocation_args_dict.get('empty')
            or invocation_args_dict.get('sample') %}
        {% set marts_json = serialize_marts() | replace("'", "''") %}
        {% set relations_json = serialize_relations() | replace("'", "''") %}
        {% if unverified_nodes or is_partial %}
            {% do log('Nothing was published: publishing requires a full `dbt build` in which every '
                ~ 'node passes. The tables of this run are in ' ~ target.path, info=true) %}
        {% else %}
            select error(error_message)
            from (
                select carryout_publish('{{ marts_json }}', '{{ relations_json }}') as error_message
            )
            where error_message != ''
        {% endif %}
    {% endif %}
{% endmacro %}

{# Return the `schema.name` of every relation that the project creates, as JSON. #}
{% macro serialize_relations() %}
    {% set relations = [] %}
    {% for node in graph.nodes.values() if node.config.materialized != 'ephemeral' %}
        {% do relations.append(node.schema ~ '.' ~ node.alias) %}
    {% endfor %}
    {{ return(tojson(relations)) }}
{% endmacro %}

{# Return the models of schema main as JSON. Their descriptions are published as comments. #}
{% macro serialize_marts() %}
    {% set marts = [] %}
    {% for model in graph.nodes.values() | selectattr('resource_type', 'equalto', 'model')
        if model.schema == 'main' and model.config.materialized != 'ephemeral' %}
        {% set column_descriptions = {} %}
        {% for column in model.columns.values() %}
            {% do column_descriptions.update({column.name: column.description}) %}
        {% endfor %}
        {% do marts.append({
            'name': model.alias,
            'description': model.description,
            'column_descriptions': column_descriptions
        }) %}
    {% endfor %}
    {{ return(tojson(marts)) }}
{% endmacro %}
