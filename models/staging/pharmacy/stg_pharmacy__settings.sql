-- One row: the dates set in the environment, and the limits of the seed.
select
    {% for column in ['index_date', 'extract_end'] %}
        {% set variable = 'RISKMART_' ~ column | upper %}
        {% set text = text_or_null(env_var(variable, '') | trim) %}
        {% set problem = "'" ~ variable ~ " is ' || " ~ text ~ " || '. Write it as 2016-01-31.'" %}
        case
            when cast(try_cast({{ text }} as date) as string) = {{ text }} then try_cast({{ text }} as date)
            when {{ text }} is not null then {{ stop_with(problem) }}
        end as {{ column }},
    {% endfor %}
    exists(
        select 1 from {{ ref('stg_pharmacy__files') }} as files
        where files.holds = 'transactions'
    ) as is_datathon,
    limits.*
from {{ ref('pharmacy_limits') }} as limits
