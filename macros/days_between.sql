{# Whole days from one date to a later one. dbt's own datediff goes through timestamps, which is slower. #}
{% macro days_between(earlier, later) -%}
    {{ adapter.dispatch('days_between', 'riskmart')(earlier, later) }}
{%- endmacro %}


{% macro default__days_between(earlier, later) -%}
    ({{ later }} - {{ earlier }})
{%- endmacro %}


{% macro spark__days_between(earlier, later) -%}
    cast(datediff({{ later }}, {{ earlier }}) as bigint)
{%- endmacro %}
