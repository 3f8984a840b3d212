-- One row a participant, with a column for each feature that comes straight from the seeds.
-- Looking each feature up in a participant's list is several times as fast as a pivot this wide.
-- The lists hold the names' hashes, which are quicker to gather than the names.
with answers as (
    select
        seqn,
        list(hash(feature)) as features,
        list(number) as numbers,
        list(feature) filter (where text is not null) as text_features,
        list(text) filter (where text is not null) as texts
    from {{ ref('int_nhanes__answers') }}
    group by seqn
)

select
    cast(members.seqn as varchar) as patient_id,
    {% for column in nhanes_seed_columns() -%}
        {{ nhanes_answer(column) }} as {{ column.name }},
    {% endfor -%}
    members.cycle
from {{ ref('stg_nhanes__rows') }} as members
left join answers on members.seqn = answers.seqn
where members.component = 'DEMO'
