-- One row a task: what it finds or predicts, for whom, and the size of its cohort.
select
    tasks.task,
    tasks.source,
    tasks.kind,
    tasks.population,
    tasks.definition,
    tasks.is_for_scoring,
    count(labels.label) as labelled,
    count(case when labels.label = 1 then 1 end) as positive,
    count(labels.task) - count(labels.label) as unlabelled
from {{ ref('task_definitions') }} as tasks
left join {{ ref('labels') }} as labels on tasks.task = labels.task
group by all
