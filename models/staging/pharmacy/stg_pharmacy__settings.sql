-- One row: the dates set in the environment, and the limits of the seed.
select
    {% for column in ['index_date', 'extract_end'] %}
        {% set variable = 'RISKMART_' ~ column | upper %}
        {% set text = "trim('" ~ dbt.escape_single_quotes(env_var(variable, '')) ~ "')" %}
        case
            when regexp_full_match({{ text }}, '\d{4}-\d\d-\d\d') and try_cast({{ text }} as date) is not null
                then try_cast({{ text }} as date)
            when {{ text }} != ''
                then error('riskmart: {{ variable }} is ' || {{ text }} || '. Write it as 2016-01-31.')
        end as {{ column }},
    {% endfor %}
    exists(
        select 1 from {{ ref('stg_pharmacy__files') }} as files
        where files.holds = 'transactions'
    ) as is_datathon,
    limits.*
from {{ ref('pharmacy_limits') }} as limits
