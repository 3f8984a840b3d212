{# The codes mart of a source whose features are all columns of its patient mart. #}
{% macro no_codes() -%}
    select
        cast(null as string) as patient_id,
        cast(null as date) as index_date,
        cast(null as string) as feature,
        cast(null as double) as value
    where false
{%- endmacro %}
