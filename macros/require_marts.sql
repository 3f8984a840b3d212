{# Stops on a source's mart that lies outside models/marts, where it would be built but never published. #}
{% macro require_marts(source_name) -%}
    {%- for relation in [ref(source_name ~ '_patients'), ref(source_name ~ '_codes')] -%}
        {%- if execute and relation.schema != this.schema -%}
            {{ exceptions.raise_compiler_error('riskmart: Move ' ~ relation.identifier ~ '.sql into models/marts.') }}
        {%- endif -%}
    {%- endfor -%}
{%- endmacro %}
