-- One row a participant who was asked for drug names: counts that leave out diabetes and heart treatment.
with drugs as (
    select * from {{ ref('int_nhanes__drugs') }}
)

select
    participants.patient_id,
    count(distinct drugs.ingredient) as other_drug_count,
    count(distinct drugs.drug_class) as other_drug_class_count
from {{ ref('int_nhanes__participants') }} as participants
left join drugs on participants.patient_id = drugs.patient_id and drugs.topic = 'medication'
where
    participants.takes_prescription_drugs is not null
    and participants.cycle in (select named.cycle from drugs as named)
group by participants.patient_id
