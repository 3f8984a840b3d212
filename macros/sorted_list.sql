{# An aggregate: the distinct values that are not null, in order. #}
{% macro sorted_list(expression) -%}
    {{ adapter.dispatch('sorted_list', 'riskmart')(expression) }}
{%- endmacro %}


{% macro default__sorted_list(expression) -%}
    list_sort(list_distinct(list({{ expression }})))
{%- endmacro %}


{% macro spark__sorted_list(expression) -%}
    sort_array(collect_set({{ expression }}))
{%- endmacro %}
