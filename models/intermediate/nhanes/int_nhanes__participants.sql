-- One row a participant, with a column for each feature in the seed. Repeated readings are averaged.
with answers as (
    select * from {{ ref('int_nhanes__answers') }}
),

numbers as (
    pivot answers
    on feature in (
        select distinct feature from {{ ref('nhanes_variables') }}
        where kind in ('number', 'scale', 'flag')
    )
    using avg(number)
    group by seqn
),

categories as (
    pivot (
        select * from answers
        where text is not null
    )
    on feature in (
        select distinct feature from {{ ref('nhanes_variables') }}
        where kind = 'category'
    )
    using max(text)
    group by seqn
)

select
    cast(members.seqn as varchar) as patient_id,
    members.cycle,
    numbers.* exclude (seqn),  -- noqa: RF02
    categories.* exclude (seqn)  -- noqa: RF02
from {{ ref('stg_nhanes__rows') }} as members
left join numbers on members.seqn = numbers.seqn
left join categories on members.seqn = categories.seqn
where members.component = 'DEMO'
