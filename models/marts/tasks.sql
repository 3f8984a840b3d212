-- One row a task: what it finds or predicts, for whom, and the size of its cohort, with nobody counted twice.
with releases as (
    select
        task,
        data_release,
        contained_in_release,
        count(label) as labelled,
        count(case when label = 1 then 1 end) as positive,
        count(*) - count(label) as unlabelled
    from {{ ref('labels') }}
    group by task, data_release, contained_in_release
),

counted as (
    select releases.*
    from releases
    left join releases as containers
        on
            releases.task = containers.task and releases.contained_in_release = containers.data_release
            and (containers.labelled > 0 or releases.labelled = 0)
    where containers.task is null
)

select
    tasks.task,
    tasks.source,
    tasks.outcome,
    tasks.kind,
    tasks.population,
    tasks.definition,
    tasks.is_for_scoring,
    cast(coalesce(sum(counted.labelled), 0) as bigint) as labelled,
    cast(coalesce(sum(counted.positive), 0) as bigint) as positive,
    cast(coalesce(sum(counted.unlabelled), 0) as bigint) as unlabelled
from {{ ref('task_definitions') }} as tasks
left join counted on tasks.task = counted.task
group by all
