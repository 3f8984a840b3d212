-- One row a feature and its variable in a loaded cycle: how many answers it has, and how many were blanked.
with counts as (
    select
        variable_id,
        blanked_as,
        count(*) as answers
    from {{ ref('stg_nhanes__answers') }}
    group by variable_id, blanked_as
)

select
    variables.cycle,
    variables.file,
    variables.variable,
    variables.feature,
    coalesce(sum(counts.answers), 0) as answers,
    coalesce(sum(counts.answers) filter (where counts.blanked_as = 'missing code'), 0) as missing_codes,
    coalesce(sum(counts.answers) filter (where counts.blanked_as = 'unknown code'), 0) as unknown_codes,
    coalesce(sum(counts.answers) filter (where counts.blanked_as = 'text'), 0) as texts
from {{ ref('stg_nhanes__variables') }} as variables
left join counts on variables.variable_id = counts.variable_id
group by all
