{# The schema of a cluster's own input tables, named <source>_<table>, if they are used in place of staged Parquet. #}
{% macro own_spark_schema() %}
    {{ return(env_var('RISKMART_SPARK_SCHEMA', '')) }}
{% endmacro %}


{# Two selects, which stand in for the file reader: the table's declared columns, and a report on them. #}
{% macro own_table_queries(table) %}
    {% set name = (table.source_name ~ '_' ~ table.name) | lower %}
    {% set relation = api.Relation.create(schema=own_spark_schema(), identifier=name) %}
    {% set types = {} %}
    {% for column in adapter.get_columns_in_relation(relation) %}
        {% do types.update({column.name | lower: column.dtype}) %}
    {% endfor %}
    {% set rows = relation if types else "(select '' as source_file where false)" %}

    {% set values, findings = [], [] %}
    {% for declaration in (table.config.meta.declared ~ ', source_file text required').split(',') %}
        {% set spellings, kind = declaration.split()[:2] %}
        {% set column = modules.re.match('\\w+', spellings)[0] %}
        {% if types and column not in types and 'required' in declaration.split() %}
            {{ exceptions.raise_compiler_error('riskmart: ' ~ relation ~ ' has no column ' ~ column ~ '. Add it.') }}
        {% endif %}
        {% do values.append(own_value(relation, column, kind, types.get(column)) ~ ' as ' ~ column) %}
        {% do findings.append("('" ~ column ~ "', " ~ (column in types) ~ ')') if column != 'source_file' %}
    {% endfor %}

    {% set report %}
        select
            files.source_file, files.rows_read, cast(0 as bigint) as rows_skipped,
            declared.column_name, declared.is_present, cast(0 as bigint) as unreadable_values
        from (select source_file, count(*) as rows_read from {{ rows }} group by source_file) as files
        cross join (values {{ findings | join(', ') }}) as declared (column_name, is_present)
    {% endset %}
    {{ return(['select ' ~ values | join(', ') ~ ' from ' ~ rows, report]) }}
{% endmacro %}


{# Only casts that lose nothing are made, since Spark would turn any other value into null without a word. #}
{% macro own_value(relation, column, kind, given_type) -%}
    {%- set accepted = {
        'id': ['string', 'bigint', 'int'],
        'integer': ['int', 'smallint', 'tinyint'],
        'number': ['double', 'bigint', 'int'],
        'flag': ['boolean'],
        'date': ['date']
    }.get(kind, ['string']) -%}
    {%- if given_type and given_type not in accepted -%}
        {{ exceptions.raise_compiler_error(
            'riskmart: ' ~ relation ~ ' has ' ~ column ~ ' as ' ~ given_type ~ '. Cast it to ' ~ accepted[0] ~ '.'
        ) }}
    {%- elif not given_type -%}
        cast(null as {{ accepted[0] }})
    {%- elif column == 'source_file' -%}
        coalesce(source_file, raise_error('riskmart: {{ relation }} has a null source_file. Fill it in.'))
    {%- elif kind == 'id' -%}
        upper(cast({{ column }} as string))
    {%- elif kind == 'sex' -%}
        case
            when {{ column }} is null or {{ column }} in ('male', 'female') then {{ column }}
            else raise_error('riskmart: {{ relation }} has a {{ column }} other than male, female or null. Recode it.')
        end
    {%- else -%}
        cast({{ column }} as {{ accepted[0] }})
    {%- endif -%}
{%- endmacro %}
