-- One row a patient and a counted or weighted level, such as an ICD-9 stem. Absent means zero, where the patient's
-- set has the table. A row that gives diabetes away counts only in features of its own, which are barred.
with diagnoses as (
    select * from {{ ref('int_practice_fusion__diagnoses') }}
),

families as (
    select
        diagnoses.patient_id,
        codes.family,
        count(*) as diagnoses,
        count(case when diagnoses.is_acute then 1 end) as acute_diagnoses,
        sum(diagnoses.score) as diagnosis_score
    from diagnoses
    inner join {{ ref('int_practice_fusion__icd9_codes') }} as codes on diagnoses.written_code = codes.written_code
    group by diagnoses.patient_id, codes.family
),

drugs as (
    select * from {{ ref('int_practice_fusion__drugs') }}
),

ingredients as (
    select
        medications.patient_id,
        medications.medication_key,
        drugs.*
    from {{ ref('int_practice_fusion__medications') }} as medications
    inner join drugs on medications.drug_name = drugs.drug_name
),

allergies as (
    select
        *,
        coalesce(severity, 1) as weight
    from {{ ref('int_practice_fusion__allergies') }}
),

-- noqa: disable=LT09,AL03
cells (patient_id, feature, value) as (
    select patient_id, 'icd9:' || stem, cast(count(*) as double) from diagnoses
    group by patient_id, stem

    {% for measure in ['diagnoses', 'acute_diagnoses', 'diagnosis_score'] %}
        union all
        select patient_id, '{{ measure }}:' || family, {{ measure }} from families
    {% endfor %}

    union all
    select patient_id, 'ingredient:' || ingredient, count(*) from ingredients
    group by patient_id, ingredient
    union all
    select patient_id, 'drug_class:' || drug_class, count(distinct medication_key) from ingredients
    group by patient_id, drug_class
    union all
    select patient_id, 'drugs_for:' || illness, count(distinct ingredient) from ingredients
    group by patient_id, illness
    union all
    select patient_id, 'specialty:' || specialty, count(*) from {{ ref('int_practice_fusion__visits') }}
    group by patient_id, specialty

    {% for kind in ['allergen', 'allergen_family', 'reaction', 'reaction_system'] %}
        union all
        select patient_id, '{{ kind }}:' || {{ kind }}, max(weight) from allergies
        where not is_diabetes
        group by patient_id, {{ kind }}
    {% endfor %}

    union all
    select allergies.patient_id, 'allergy_drug_class:' || drugs.drug_class, max(allergies.weight)
    from allergies
    inner join drugs on allergies.drug_name = drugs.drug_name
    group by allergies.patient_id, drugs.drug_class
    union all
    select patient_id, 'abnormal_labs:' || lab_group, count(*) from {{ ref('int_practice_fusion__labs') }}
    where is_abnormal
    group by patient_id, lab_group
    union all
    select patient_id, 'vaccine:' || cvx_code, count(*) from {{ ref('stg_practice_fusion__immunizations') }}
    group by patient_id, cvx_code
)
-- noqa: enable=LT09,AL03

select
    patient_id,
    cast(null as date) as index_date,
    feature,
    value
from cells
where
    feature is not null and value > 0
    and patient_id in (select known.patient_id from {{ ref('stg_practice_fusion__patients') }} as known)
