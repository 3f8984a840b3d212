{# A half goes up, whatever the engine and the order of the rows have done to the last digits. #}
{% macro rounded(number, digits) -%}
    round({{ number }} + 1e-9, {{ digits }})
{%- endmacro %}
