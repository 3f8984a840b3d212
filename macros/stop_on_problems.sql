{# A test for a model of `problem` messages. It fails with their text, where a plain test gives only a count. #}
{% test stop_on_problems(model) %}
    select problems
    from (
        select nullif({{ joined(sorted_list('problem'), ' ') }}, '') as problems
        from (select problem from {{ model }} order by problem limit 5) as first_few
    ) as joined
    where case when problems is not null then {{ stop_with('problems') }} else false end
{% endtest %}


{# An expression that fails the query with the text of `message`. #}
{% macro stop_with(message) -%}
    {{ adapter.dispatch('stop_with', 'riskmart')(message) }}
{%- endmacro %}

{% macro default__stop_with(message) -%}
    error('riskmart: ' || {{ message }})
{%- endmacro %}

{% macro spark__stop_with(message) -%}
    raise_error('riskmart: ' || {{ message }})
{%- endmacro %}
