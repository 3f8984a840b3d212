{# The described columns that come straight from nhanes_variables.csv: those with no origin of their own. #}
{% macro nhanes_seed_columns() %}
    {% set described = documented_columns('nhanes_patients') + documented_columns('int_nhanes__participants') %}
    {{ return(
        described | rejectattr('name', 'in', ['patient_id', 'index_date'])
        | rejectattr('config.meta.origin') | list
    ) }}
{% endmacro %}


{# One column's value among a participant's `answers`, typed by its unit. #}
{% macro nhanes_answer(column) -%}
    {%- set unit = column.config.meta.get('unit') -%}
    {%- if unit == 'category' -%}
        answers.texts[list_position(answers.text_features, '{{ column.name }}')]
    {%- else -%}
        cast(answers.numbers[list_position(answers.features, hash('{{ column.name }}'))] as {{ 'integer' if unit in ('0 or 1', 'id') else 'double' }})
    {%- endif -%}
{%- endmacro %}
