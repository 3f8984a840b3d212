{# The source tables that declare their columns. Empty while dbt is still parsing. #}
{% macro declared_tables(source_names) %}
    {% set tables = graph.sources.values() if execute else [] %}
    {{ return(tables | selectattr('source_name', 'in', source_names) | selectattr('config.meta.declared') | list) }}
{% endmacro %}


{# How a declared table was read: one row a file and declared column. #}
{% macro reading_report(table) -%}
    {{ adapter.dispatch('reading_report', 'riskmart')(table) }}
{%- endmacro %}

{% macro default__reading_report(table) -%}
    {{ source(table.source_name, table.name) | string | replace('raw_table(', 'raw_table_report(') }}
{%- endmacro %}

{% macro spark__reading_report(table) -%}
    {{ table.schema }}_reports.{{ table.identifier }}
{%- endmacro %}


{% macro is_synthetic(source_name) -%}
    {{ adapter.dispatch('is_synthetic', 'riskmart')(source_name) }}
{%- endmacro %}

{% macro default__is_synthetic(source_name) -%}
    source_is_synthetic('{{ source_name }}')
{%- endmacro %}

{% macro spark__is_synthetic(source_name) -%}
    {%- if own_spark_schema() -%}
        false
    {%- else -%}
        (select max(is_synthetic) from {{ staged_relation('sources') }} where source = '{{ source_name }}')
    {%- endif -%}
{%- endmacro %}
