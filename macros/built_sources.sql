{# The sources that this target builds. #}
{% macro built_sources() %}
    {{ return(var('sources') | reject('in', left_out_sources()) | list) }}
{% endmacro %}


{% macro built_label_models() %}
    {% set models = [] %}
    {% for name in var('label_models') if name.removeprefix('int_').split('__')[0] not in left_out_sources() %}
        {% do models.append(name) %}
    {% endfor %}
    {{ return(models) }}
{% endmacro %}


{% macro left_out_sources() %}
    {{ return([] if target.type == 'duckdb' else var('duckdb_only_sources')) }}
{% endmacro %}
