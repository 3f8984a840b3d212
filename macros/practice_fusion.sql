{# A GUID as a 63-bit number, which is several times quicker to store and join. #}
{% macro guid_key(guid) -%}
    case when {{ guid }} is not null then cast(hash({{ guid }}) >> 1 as bigint) end
{%- endmacro %}


{# `training` or `test`, from the name of a file. #}
{% macro kaggle_set(path) -%}
    nullif(regexp_extract(lower({{ path }}), '(training|test)_sync[^/]*$', 1), '')
{%- endmacro %}


{# The declarations of the source's tables. Empty while dbt is still parsing. #}
{% macro practice_fusion_tables() %}
    {% set sources = graph.sources.values() if execute else [] %}
    {{ return(sources | selectattr('source_name', 'eq', 'practice_fusion') | list) }}
{% endmacro %}


{% macro practice_fusion_vitals() %}
    {{ return([
        'height_in', 'weight_lb', 'bmi', 'systolic_mmhg', 'diastolic_mmhg',
        'breaths_per_min', 'pulse_per_min', 'temperature_f'
    ]) }}
{% endmacro %}


{# The year, or null if it is 0 or otherwise impossible. Needs practice_fusion_limits joined as `limits`. #}
{% macro plausible_year(year) -%}
    case when {{ year }} between limits.earliest_year and limits.extract_year then {{ year }} end
{%- endmacro %}
