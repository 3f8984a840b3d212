-- One row a raw variable of a file, whether or not the seeds name it: how many rows have a value.
with counted as (
    select
        file,
        variable,
        count(*) as value_count
    from {{ source('nhanes', 'cells') }}
    group by all
),

named as (
    select
        file,
        variable,
        {{ sorted_list('feature') }} as features
    from {{ ref('stg_nhanes__variables') }}
    group by all
)

select
    files.cycle,
    cast(left(files.cycle, 4) as integer) as cycle_start,
    files.component,
    counted.file,
    counted.variable,
    counted.value_count,
    -- Every row has a SEQN, so no variable has more values than the file has rows.
    1 - counted.value_count / max(counted.value_count) over (partition by counted.file) as share_missing,
    coalesce(named.features, []) as features
from counted
inner join {{ ref('stg_nhanes__files') }} as files on counted.file = files.file
left join named on counted.file = named.file and counted.variable = named.variable
where files.cycle is not null
qualify counted.variable != 'SEQN'
