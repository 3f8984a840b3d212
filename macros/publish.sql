{# Publishes the marts, but only after a whole `dbt build` in which everything passed. #}
{% macro publish(results) %}
    {% if execute and flags.WHICH not in ('compile', 'generate') %}
        {% do adapter.dispatch('publish', 'riskmart')(reason_not_to_publish(results)) %}
    {% endif %}
{% endmacro %}

{% macro default__publish(reason_not_to) %}
    {% if reason_not_to %}
        {% do log('Not published: ' ~ reason_not_to ~ '. The warehouse is as it was.', info=true) %}
    {% else %}
        {% set marts = graph.nodes.values() | selectattr('resource_type', 'in', ['model', 'seed'])
            | selectattr('schema', 'eq', 'marts') | map(attribute='alias') | join(',') %}
        {% do run_query('force checkpoint') %}
        {% do log(run_query("select publish_build('" ~ marts ~ "')")[0][0], info=true) %}
    {% endif %}
{% endmacro %}

{# Spark's marts stay where they were written, and are only marked as whole. #}
{% macro spark__publish(reason_not_to) %}
    {% if not reason_not_to %}
        {% if not run_query('select 1 from marts.sources where patients > 0') %}
            {{ exceptions.raise_compiler_error('riskmart: No source has a patient. Check the input of Spark.') }}
        {% endif %}
        {% do run_query('create table ' ~ whole_build_marker() ~ " as select '" ~ invocation_id ~ "' as build_id") %}
        {% do log('The marts are whole, in the schema marts.', info=true) %}
    {% elif flags.WHICH != 'test' %}
        {% do log('The marts are not marked as whole: ' ~ reason_not_to ~ '.', info=true) %}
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
        | selectattr('config.enabled') | rejectattr('config.materialized', 'eq', 'ephemeral')
        | rejectattr('unique_id', 'in', passed) | list %}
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
