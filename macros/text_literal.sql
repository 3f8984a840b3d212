{# A value as a text literal, or null if there is none. #}
{% macro text_or_null(value) -%}
    {%- if value is none or value == '' -%}
        cast(null as string)
    {%- else -%}
        '{{ adapter.dispatch('escape_text', 'riskmart')(value | string | trim) }}'
    {%- endif -%}
{%- endmacro %}

{% macro default__escape_text(text) -%}
    {{ text | replace("'", "''") }}
{%- endmacro %}

{# Spark also fills in ${name}. #}
{% macro spark__escape_text(text) -%}
    {{ text | replace('\\', '\\\\') | replace("'", "\\'") | replace('${', '$\\{') }}
{%- endmacro %}
