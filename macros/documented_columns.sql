{# A model's columns as its YAML lists them. Empty while dbt is still parsing. #}
{% macro documented_columns(model_name) %}
    {% if execute and graph is defined %}
        {{ return(graph.nodes['model.riskmart.' ~ model_name].columns.values() | list) }}
    {% endif %}
    {{ return([]) }}
{% endmacro %}


{% macro text_or_null(value) -%}
    {% if value %}'{{ dbt.escape_single_quotes(value | string | trim) }}'{% else %}cast(null as string){% endif %}
{%- endmacro %}
