-- One row a feature of the codes mart: every level that the seeds list, and the open ones that the data holds.
-- noqa: disable=LT09,AL03,AL08
with kinds (kind, vocabulary, wording, unit, origin) as (
    values
    ('icd9', 'stem', 'Diagnoses with ICD-9 code', 'diagnoses', 'SyncDiagnosis'),
    ('diagnoses', 'family', 'Diagnoses:', 'diagnoses', 'SyncDiagnosis'),
    ('acute_diagnoses', 'family', 'Diagnoses marked acute:', 'diagnoses', 'SyncDiagnosis'),
    ('diagnosis_score', 'family', 'Sum of the diagnosis scores:', 'score', 'SyncDiagnosis'),
    ('ingredient', 'ingredient', 'Medications that contain', 'medications', 'SyncMedication'),
    ('drug_class', 'drug_class', 'Medications:', 'medications', 'SyncMedication'),
    ('drugs_for', 'illness', 'Different ingredients mainly used for', 'ingredients', 'SyncMedication'),
    ('specialty', 'specialty', 'Visits to the specialty', 'visits', 'SyncTranscript'),
    ('allergen', 'allergen', 'Worst allergy to', 'severity, 1 to 4', 'SyncAllergy'),
    ('allergen_family', 'allergen_family', 'Worst allergy of the kind:', 'severity, 1 to 4', 'SyncAllergy'),
    ('allergy_drug_class', 'drug_class', 'Worst allergy to a drug:', 'severity, 1 to 4', 'SyncAllergy'),
    ('reaction', 'reaction', 'Worst allergy with the reaction', 'severity, 1 to 4', 'SyncAllergy'),
    ('reaction_system', 'reaction_system', 'Worst reaction by body system:', 'severity, 1 to 4', 'SyncAllergy'),
    ('abnormal_labs', 'lab_group', 'Abnormal results:', 'results', 'SyncLabObservation'),
    ('vaccine', 'vaccine', 'Doses of the vaccine with CVX code', 'doses', 'SyncImmunization')
),

families as (
    select * from {{ ref('practice_fusion_diagnosis_families') }}
),

classes as (
    select * from {{ ref('drug_classes') }}
),

allergy_terms as (
    select * from {{ ref('practice_fusion_allergy_terms') }}
),

-- A stem is described by the narrowest family that holds all of it.
stems as (
    select
        codes.stem,
        min(families.topic) as topic,
        max_by(families.description, families.first_code || translate(families.last_code, '0123456789', '9876543210'))
            as description
    from {{ ref('int_practice_fusion__icd9_codes') }} as codes
    inner join families on codes.family = families.family and codes.stem >= families.first_code
    group by codes.stem
),

levels (vocabulary, level, wording, topic) as (
    select 'stem', stem, stem || ' (' || description || ')', topic from stems
    union
    select 'family', family, description, topic from families
    union
    select 'ingredient', drugs.ingredient, drugs.ingredient, classes.topic
    from {{ ref('int_practice_fusion__drugs') }} as drugs
    inner join classes on drugs.drug_class = classes.drug_class
    union
    select 'drug_class', drug_class, description, topic from classes
    union
    select 'illness', illness, replace(illness, '_', ' '), min(topic) from classes
    group by illness
    union
    select 'specialty', specialty, specialty, 'visits' from {{ ref('int_practice_fusion__visits') }}
    union
    select kind, replace({{ plain_words('term') }}, ' ', '_'), lower(term), 'allergy' from allergy_terms
    union
    select
        case kind when 'allergen' then 'allergen_family' else 'reaction_system' end,
        roll_up,
        replace(roll_up, '_', ' '),
        'allergy'
    from allergy_terms
    union
    select 'lab_group', lab_group, description, topic from {{ ref('practice_fusion_lab_groups') }}
    union
    select 'vaccine', cvx_code, cvx_code, 'immunization' from {{ ref('stg_practice_fusion__immunizations') }}
)

select
    kinds.kind || ':' || levels.level as feature,
    'codes' as mart,
    kinds.wording || ' ' || levels.wording || '.' as description,
    kinds.unit,
    kinds.origin,
    levels.topic,
    kinds.vocabulary = 'lab_group' as is_lab
from kinds
inner join levels on kinds.vocabulary = levels.vocabulary
where levels.level is not null
