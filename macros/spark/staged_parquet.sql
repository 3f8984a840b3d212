{# `dbt run-operation stage_for_spark` has DuckDB read the raw files and write them as typed Parquet. #}
{% macro stage_for_spark() %}
    {% set sources = var('sources') | reject('in', var('duckdb_only_sources')) | list %}
    {% set listing %}
        select source, source_is_synthetic(source) as is_synthetic from unnest({{ sources }}) as names (source)
    {% endset %}
    {# The list of sources stays empty until the end, so that Spark never starts from half of the tables. #}
    {% do run_query("select make_folder('" ~ dbt.escape_single_quotes(staged_folder()) ~ "')") %}
    {% do write_staged('sources', listing ~ ' limit 0') %}
    {% set rows = [] %}
    {% for table in declared_tables(sources) %}
        {% set name = table.source_name ~ '.' ~ table.name %}
        {% do rows.append(write_staged(name, 'from ' ~ source(table.source_name, table.name))) %}
        {% do write_staged(name ~ '.report', 'from ' ~ reading_report(table)) %}
    {% endfor %}
    {% if not rows | sum %}
        {{ exceptions.raise_compiler_error(
            'riskmart: There are no rows of ' ~ sources | join(' or ') ~ ' for Spark to build. Check RISKMART_DATA.'
        ) }}
    {% endif %}
    {% do write_staged('sources', listing) %}
    {% do log('Staged ' ~ '{:,}'.format(rows | sum) ~ ' rows in ' ~ staged_folder() ~ '.', info=true) %}
{% endmacro %}


{# Returns the number of rows. #}
{% macro write_staged(name, query) %}
    {% set path = dbt.escape_single_quotes(staged_folder() ~ '/' ~ name ~ '.parquet') %}
    {{ return(run_query('copy (' ~ query ~ ") to '" ~ path ~ "'")[0][0] | int) }}
{% endmacro %}


{% macro staged_folder() %}
    {% set home = env_var('RISKMART_HOME', '') or 'warehouse' %}
    {{ return(env_var('RISKMART_SPARK_INPUT', '') or home ~ '/spark/input') }}
{% endmacro %}


{# A staged file, as Spark reads it. #}
{% macro staged_relation(name) -%}
    parquet.`{{ staged_folder() | replace('`', '``') }}/{{ name }}.parquet`
{%- endmacro %}
