{# A test for a model of `problem` messages. It fails with their text, where a plain test gives only a count. #}
{% test stop_on_problems(model) %}
    select problems
    from (
        select {{ dbt.listagg('problem', "' '", 'order by problem') }} as problems
        from (select problem from {{ model }} order by problem limit 5) as first_few
    ) as joined
    where problems is not null and {{ adapter.dispatch('raise', 'riskmart')('problems') }} is null
{% endtest %}


{% macro default__raise(message) -%}
    case when {{ message }} is not null then error('riskmart: ' || {{ message }}) end
{%- endmacro %}
