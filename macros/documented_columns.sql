{# A model's columns as its YAML lists them. Empty while dbt is still parsing. #}
{% macro documented_columns(model_name) %}
    {% if execute and graph is defined %}
        {{ return(graph.nodes['model.riskmart.' ~ model_name].columns.values() | list) }}
    {% endif %}
    {{ return([]) }}
{% endmacro %}


{# Rows for a `values` clause, one for each documented column of each source's patient mart. #}
{% macro documented_feature_rows() -%}
    {%- set comma = namespace(text='') -%}
    {%- for source_name in built_sources() -%}
        {%- for column in documented_columns(source_name ~ '_patients') -%}
            {%- set meta = column.config.meta -%}
            {{ comma.text }}('{{ source_name }}', '{{ column.name }}', {{ text_or_null(column.description) }},
            {{- text_or_null(meta.get('unit')) }}, {{ text_or_null(meta.get('origin')) }},
            {{- text_or_null(meta.get('topic')) }}, {{ 'true' if meta.get('lab') else 'false' }})
            {%- set comma.text = ',\n' -%}
        {%- endfor -%}
    {%- endfor -%}
{%- endmacro %}
