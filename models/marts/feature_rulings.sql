-- One row a task and a feature that is barred from it, or declared as known beforehand. A bar wins.
select
    tasks.task,
    features.source,
    features.feature,
    rules.ruling,
    rules.reason
from {{ ref('task_definitions') }} as tasks
inner join {{ ref('leak_rules') }} as rules on rules.applies_to in ('all', tasks.task, tasks.outcome)
inner join {{ ref('int_features') }} as features
    on tasks.source = features.source and rules.covers in (features.topic, features.feature)
qualify row_number() over (partition by tasks.task, features.feature order by rules.ruling, rules.reason) = 1
