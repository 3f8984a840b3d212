-- One row a participant, a prescription drug and one of its ingredients, which is null when unknown.
with prescriptions as (
    select
        cast(answers.seqn as varchar) as patient_id,
        variables.cycle,
        variables.file,
        answers.text as drug_name
    from {{ ref('stg_nhanes__answers') }} as answers
    inner join {{ ref('stg_nhanes__variables') }} as variables on answers.variable_id = variables.variable_id
    semi join {{ ref('stg_nhanes__rows') }} as members
        on answers.seqn = members.seqn and variables.cycle = members.cycle and members.component = 'DEMO'
    where variables.kind = 'drug' and answers.text is not null
),

drug_names as (
    select distinct drug_name from prescriptions
),

resolved as (
    {{ resolve_drugs('drug_names') }}
)

select distinct
    prescriptions.patient_id,
    prescriptions.cycle,
    prescriptions.file,
    prescriptions.drug_name,
    resolved.ingredient,
    resolved.drug_class,
    classes.topic
from prescriptions
left join resolved on prescriptions.drug_name = resolved.drug_name
left join {{ ref('drug_classes') }} as classes on resolved.drug_class = classes.drug_class
