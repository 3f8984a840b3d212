{# Lower-case text with one space between words, a word being a run of letters and digits. #}
{% macro plain_words(text) -%}
    {{ adapter.dispatch('plain_words', 'riskmart')(text) }}
{%- endmacro %}

{% macro default__plain_words(text) -%}
    trim(regexp_replace(lower({{ text }}), '[^a-z0-9]+', ' ', 'g'))
{%- endmacro %}

{% macro spark__plain_words(text) -%}
    trim(regexp_replace(lower({{ text }}), '[^a-z0-9]+', ' '))
{%- endmacro %}


{# Select-list items that give one row a space-separated word: `word_position` (consecutive) and `word`. #}
{% macro explode_words(text) -%}
    {{ adapter.dispatch('explode_words', 'riskmart')(text) }}
{%- endmacro %}

{% macro default__explode_words(text) -%}
    generate_subscripts(string_split({{ text }}, ' '), 1) as word_position,
    unnest(string_split({{ text }}, ' ')) as word
{%- endmacro %}

{% macro spark__explode_words(text) -%}
    posexplode(split({{ text }}, ' ')) as (word_position, word)
{%- endmacro %}


{# Puts a space between four or more letters and a digit, which leaves short codes such as "b12" whole. #}
{% macro space_before_strength(text) -%}
    {{ adapter.dispatch('space_before_strength', 'riskmart')(text) }}
{%- endmacro %}

{% macro default__space_before_strength(text) -%}
    regexp_replace({{ text }}, '([A-Za-z]{4})([0-9])', '\1 \2', 'g')
{%- endmacro %}

{% macro spark__space_before_strength(text) -%}
    regexp_replace({{ text }}, '([A-Za-z]{4})([0-9])', '$1 $2')
{%- endmacro %}


{# The items of a list, with `separator` between them. #}
{% macro joined(list, separator) -%}
    {{ adapter.dispatch('joined', 'riskmart')(list, separator) }}
{%- endmacro %}

{% macro default__joined(list, separator) -%}
    array_to_string({{ list }}, '{{ separator }}')
{%- endmacro %}

{% macro spark__joined(list, separator) -%}
    array_join({{ list }}, '{{ separator }}')
{%- endmacro %}
