{# Before a run on Spark: gives each declared table, and its reading report, a view where the staging models look. #}
{% macro attach_spark_inputs() %}
    {% if execute and target.type == 'spark' and flags.WHICH in ('build', 'run', 'seed', 'retry') %}
        {% do require_staged_parquet() if not own_spark_schema() %}
        {% do run_query('drop table if exists ' ~ whole_build_marker()) %}
        {% set tables = declared_tables(built_sources()) %}
        {% for schema in tables | map(attribute='schema') | unique %}
            {% do run_query('create schema if not exists ' ~ schema) %}
            {% do run_query('create schema if not exists ' ~ schema ~ '_reports') %}
        {% endfor %}
        {% for table in tables %}
            {% set rows, report = own_table_queries(table) if own_spark_schema() else staged_queries(table) %}
            {% do run_query('create or replace view ' ~ source(table.source_name, table.name) ~ ' as ' ~ rows) %}
            {% do run_query('create or replace view ' ~ reading_report(table) ~ ' as ' ~ report) %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{% macro require_staged_parquet() %}
    {% set cure = '`dbt run-operation stage_for_spark`' %}
    {# Said first, since Jinja cannot catch Spark's error on a missing file. #}
    {% do log('Reading ' ~ staged_folder() ~ '. If that is missing or out of date, run ' ~ cure ~ '.', info=true) %}
    {% if not run_query('select * from ' ~ staged_relation('sources')) %}
        {{ exceptions.raise_compiler_error('riskmart: ' ~ staged_folder() ~ ' is not whole. Run ' ~ cure ~ '.') }}
    {% endif %}
{% endmacro %}


{% macro staged_queries(table) %}
    {% set name = table.source_name ~ '.' ~ table.name %}
    {{ return(['select * from ' ~ staged_relation(name), 'select * from ' ~ staged_relation(name ~ '.report')]) }}
{% endmacro %}


{# Spark replaces the marts one by one, so this table exists only while they are all from one passing build. #}
{% macro whole_build_marker() -%}
    marts.whole_build
{%- endmacro %}
