-- One row a break in the contract that training relies on.
with features as (
    select * from {{ ref('feature_catalog') }}
),

barrable as (
    select topic as name from features
    union
    select feature as name from features
    union
    select topic as name from {{ ref('drug_classes') }}
),

labels as (
    select * from {{ ref('labels') }}
),

tasks as (
    select * from {{ ref('task_definitions') }}
),

patients as (
    {% for source_name in built_sources() %}
        select
            '{{ source_name }}' as source,
            patient_id,
            index_date
        from {{ ref(source_name ~ '_patients') }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

codes as (
    {% for source_name in built_sources() %}
        select distinct
            '{{ source_name }}' as source,
            feature
        from {{ ref(source_name ~ '_codes') }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select concat('The ', source, ' feature ', feature, ' needs one description and one topic.') as problem
from features
group by source, feature
having count(*) > 1 or count(description) = 0 or count(topic) = 0

union all

select concat('The ', codes.source, ' code ', codes.feature, ' is not in the feature catalog.') as problem
from codes
left join features
    on codes.source = features.source and codes.feature = features.feature and features.mart = 'codes'
where features.feature is null

union all

select distinct concat('A key of ', source, '_patients is null or repeated.') as problem
from patients
group by source, patient_id, index_date
having count(*) > 1 or patient_id is null

union all

select distinct concat('Task ', task, ' has a repeated key, or a label other than 0, 1 or null.') as problem
from labels
group by task, patient_id, index_date
having count(*) > 1 or max(label) not in (0, 1)

union all

select distinct
    case
        when tasks.task is null then concat('Task ', labels.task, ' has no row in task_definitions.csv.')
        else concat('Task ', labels.task, ' has a key that is not in ', tasks.source, '_patients.')
    end as problem
from labels
left join tasks on labels.task = tasks.task
left join patients
    on
        tasks.source = patients.source and labels.patient_id = patients.patient_id
        and labels.index_date is not distinct from patients.index_date
where patients.patient_id is null

union all

-- A misspelt rule would bar nothing, in silence.
select concat('leak_rules.csv has an unknown task or ruling in its row for ', rules.covers, '.') as problem
from {{ ref('leak_rules') }} as rules
left join tasks on rules.applies_to in ('all', tasks.task, tasks.outcome)
where tasks.task is null or rules.ruling not in ('barred', 'hide_missing', 'known_beforehand')

union all

-- A code has a colon in its name, and is in the catalog only when the data has it.
select distinct concat('leak_rules.csv bars ', rules.covers, ', which is neither a topic nor a feature.') as problem
from {{ ref('leak_rules') }} as rules
inner join tasks on rules.applies_to in ('all', tasks.task, tasks.outcome)
left join barrable on rules.covers = barrable.name
where
    rules.ruling = 'barred' and instr(rules.covers, ':') = 0 and barrable.name is null
    and tasks.source in (select features.source from features)
