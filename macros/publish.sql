{# Publishes the marts, but only after a whole `dbt build` in which everything passed. #}
{% macro publish(results) %}
    {% if execute and target.type == 'duckdb' and flags.WHICH not in ('compile', 'generate') %}
        {% set reason = reason_not_to_publish(results) %}
        {% if reason %}
            {% do log('Not published: ' ~ reason ~ '. The warehouse is as it was.', info=true) %}
        {% else %}
            {% set marts = graph.nodes.values() | selectattr('resource_type', 'in', ['model', 'seed'])
                | selectattr('schema', 'eq', 'marts') | map(attribute='alias') | join(',') %}
            {% do run_query('force checkpoint') %}
            {% do log(run_query("select publish_build('" ~ marts ~ "')")[0][0], info=true) %}
        {% endif %}
    {% endif %}
{% endmacro %}


{% macro reason_not_to_publish(results) %}
    {% set arguments = invocation_args_dict %}
    {# Unit tests are not in the graph, so a selection could leave them out unnoticed. #}
    {% set has_selection = arguments.get('select') or arguments.get('exclude') or arguments.get('selector')
        or arguments.get('resource_types') or arguments.get('exclude_resource_types') %}
    {% set passed = results | selectattr('status', 'in', ['success', 'pass', 'warn'])
        | map(attribute='node.unique_id') | list %}
    {% set not_run = graph.nodes.values() | rejectattr('resource_type', 'in', ['operation', 'analysis'])
        | rejectattr('config.materialized', 'eq', 'ephemeral') | rejectattr('unique_id', 'in', passed) | list %}
    {% if flags.WHICH != 'build' %}
        {{ return('only `dbt build` publishes') }}
    {% elif arguments.get('empty') or arguments.get('sample') %}
        {{ return('the build did not read all the rows') }}
    {% elif passed | length < results | length %}
        {{ return('a model or a test failed') }}
    {% elif not_run or has_selection %}
        {{ return('only a part of the project was built and tested') }}
    {% endif %}
    {{ return(none) }}
{% endmacro %}
