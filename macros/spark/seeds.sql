{# dbt-spark's session method loads an empty cell as the word None and breaks on a quote, so seeds are one select. #}
{% macro spark__create_csv_table(model, agate_table) %}
    {% set sql %}
        create table {{ this }} as
        -- One file, so that the rows keep their order.
        select /*+ coalesce(1) */
            {% for name in agate_table.column_names -%}
                {#- Whole numbers are as wide as in DuckDB, and Spark adds no wider ones to a date. -#}
                {%- set inferred = adapter.convert_type(agate_table, loop.index0) | replace('bigint', 'int') -%}
                cast(col{{ loop.index }} as {{ model.config.column_types.get(name, inferred) }}) as `{{ name }}`
                {{- ',' if not loop.last }}
            {% endfor %}
        from values
            {% for row in agate_table.rows -%}
                ({% for value in row %}{{ text_or_null(value) }}{{ ', ' if not loop.last }}{% endfor %})
                {{- ',' if not loop.last }}
            {% endfor %}
    {% endset %}
    {% do run_query(sql) %}
    {{ return(sql) }}
{% endmacro %}


{% macro spark__load_csv_rows(model, agate_table) %}
    {{ return('') }}
{% endmacro %}
