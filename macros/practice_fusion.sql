{# A GUID as a long number, which is several times quicker to store and join. #}
{% macro guid_key(guid) -%}
    case when {{ guid }} is not null then {{ adapter.dispatch('long_hash', 'riskmart')(guid) }} end
{%- endmacro %}

{% macro default__long_hash(text) -%}
    cast(hash({{ text }}) >> 1 as bigint)
{%- endmacro %}

{% macro spark__long_hash(text) -%}
    xxhash64({{ text }})
{%- endmacro %}


{# `training` or `test`, from the name of a file. #}
{% macro kaggle_set(path) -%}
    nullif(regexp_extract(lower({{ path }}), '(training|test)_sync[^/]*$', 1), '')
{%- endmacro %}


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
