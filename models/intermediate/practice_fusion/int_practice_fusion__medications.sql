-- One row a medication. Only one that is named, and is not for diabetes, counts in totals.
with drugs as (
    select distinct
        drug_name,
        is_diabetes
    from {{ ref('int_practice_fusion__drugs') }}
),

visits as (
    select
        links.medication_key,
        count(distinct links.visit_key) as visit_count
    from {{ ref('stg_practice_fusion__visit_medications') }} as links
    where links.visit_key in (select known.visit_key from {{ ref('stg_practice_fusion__visits') }} as known)
    group by links.medication_key
)

select
    medications.medication_key,
    medications.patient_id,
    medications.diagnosis_key,
    medications.drug_name,
    medications.is_controlled,
    coalesce(visits.visit_count, 0) as visit_count,
    drugs.drug_name is not null as is_classed,
    coalesce(drugs.is_diabetes, false) as is_diabetes,
    medications.drug_name is not null and drugs.is_diabetes is not true as is_counted
from {{ ref('stg_practice_fusion__medications') }} as medications
left join drugs on medications.drug_name = drugs.drug_name
left join visits on medications.medication_key = visits.medication_key
