-- One row a patient. Each domain starts from the patients whose set has its tables, so that the others get nulls
-- where these get zeros. Rows that give diabetes away are in no total.
with sets as (
    select
        kaggle_set,
        {{ sorted_list('case when is_present then table_name end') }} as tables
    from {{ ref('int_practice_fusion__sets') }}
    group by kaggle_set
),

patients as (
    select
        staged.*,
        {% for domain, table_names in {
            'visits': ['SyncTranscript'],
            'diagnoses': ['SyncDiagnosis'],
            'medications': ['SyncMedication'],
            'prescriptions': ['SyncPrescription', 'SyncMedication'],
            'allergies': ['SyncAllergy'],
            'immunizations': ['SyncImmunization'],
            'labs': ['SyncLabResult', 'SyncLabPanel', 'SyncLabObservation'],
            'conditions': ['SyncPatientCondition', 'SyncCondition'],
            'smoking': ['SyncPatientSmokingStatus', 'SyncSmokingStatus'],
            'visit_diagnoses': ['SyncTranscriptDiagnosis', 'SyncTranscript'],
            'visit_medications': ['SyncTranscriptMedication', 'SyncTranscript'],
            'visit_allergies': ['SyncTranscriptAllergy']
        }.items() %}
            {% for table_name in table_names %}
                array_contains(sets.tables, '{{ table_name }}'){{ ' and' if not loop.last }}
            {% endfor %} as knows_{{ domain }},
        {% endfor %}
        {{ plausible_year('staged.birth_year') }} as plausible_birth_year
    from {{ ref('stg_practice_fusion__patients') }} as staged
    inner join sets on staged.kaggle_set = sets.kaggle_set
    cross join {{ ref('practice_fusion_limits') }} as limits
),

diagnoses as (
    select
        patients.patient_id,
        count(listed.stem) as diagnosis_count,
        count(distinct listed.stem) as diagnosis_stem_count,
        count(case when listed.is_acute then 1 end) as acute_diagnosis_count,
        count(case when listed.is_current then 1 end) as current_diagnosis_count,
        count(case when listed.is_treated then 1 end) as treated_diagnosis_count,
        cast(coalesce(sum(listed.score), 0) as double) as diagnosis_score,
        max(listed.duration_years) as longest_diagnosis_years,
        cast(coalesce(sum(listed.visit_count), 0) as bigint) as mention_count
    from patients
    left join {{ ref('int_practice_fusion__diagnoses') }} as listed
        on patients.patient_id = listed.patient_id and not listed.is_diabetes
    where patients.knows_diagnoses
    group by patients.patient_id
),

medications as (
    select
        patients.patient_id,
        count(case when listed.is_counted then 1 end) as medication_count,
        count(distinct case when listed.is_counted then listed.drug_name end) as medication_name_count,
        count(case when listed.is_counted and listed.is_controlled then 1 end) as controlled_medication_count,
        count(listed.patient_id) - count(listed.drug_name) as unnamed_medication_count,
        cast(coalesce(sum(case when listed.is_counted then listed.visit_count end), 0) as bigint) as mention_count
    from patients
    left join {{ ref('int_practice_fusion__medications') }} as listed on patients.patient_id = listed.patient_id
    where patients.knows_medications
    group by patients.patient_id
),

counted_prescriptions as (
    select written.*
    from {{ ref('stg_practice_fusion__prescriptions') }} as written
    inner join {{ ref('int_practice_fusion__medications') }} as listed on written.medication_key = listed.medication_key
    where listed.is_counted
),

prescriptions as (
    select
        patients.patient_id,
        count(written.patient_id) as prescription_count,
        cast(coalesce(sum(written.refills), 0) as bigint) as refill_count,
        avg(written.refills) as refills_per_prescription,
        count(case when written.is_refill_as_needed then 1 end) as refill_as_needed_count,
        count(case when written.is_generic_allowed then 1 end) as generic_count,
        median(nullif(written.quantity, 0)) as median_prescription_quantity
    from patients
    left join counted_prescriptions as written on patients.patient_id = written.patient_id
    where patients.knows_prescriptions
    group by patients.patient_id
),

allergies as (
    select
        patients.patient_id,
        count(listed.patient_id) as allergy_count,
        count(listed.drug_name) as drug_allergy_count,
        count(case when listed.severity = 4 then 1 end) as severe_allergy_count,
        case when count(listed.patient_id) = 0 then 0 else max(listed.severity) end as max_allergy_severity,
        case when count(listed.patient_id) = 0 then 0 else avg(listed.severity) end as mean_allergy_severity,
        avg(listed.duration_years) as mean_allergy_years,
        cast(coalesce(sum(listed.visit_count), 0) as bigint) as mention_count
    from patients
    left join {{ ref('int_practice_fusion__allergies') }} as listed
        on patients.patient_id = listed.patient_id and not listed.is_diabetes
    where patients.knows_allergies
    group by patients.patient_id
),

labs as (
    select
        patients.patient_id,
        count(tests.patient_id) as lab_count,
        count(case when tests.is_abnormal then 1 end) as abnormal_lab_count
    from patients
    left join {{ ref('int_practice_fusion__labs') }} as tests
        on patients.patient_id = tests.patient_id and not tests.is_diabetes
    where patients.knows_labs
    group by patients.patient_id
),

immunizations as (
    select
        patients.patient_id,
        count(doses.patient_id) as immunization_count
    from patients
    left join {{ ref('stg_practice_fusion__immunizations') }} as doses on patients.patient_id = doses.patient_id
    where patients.knows_immunizations
    group by patients.patient_id
),

conditions as (
    select
        patients.patient_id,
        max(case when flags.condition_code is not null then 1 else 0 end) as has_condition_flag,
        max(case when flags.condition_code = 'NOKNOWNALLERGIES' then 1 else 0 end) as has_no_known_allergies,
        max(case when flags.condition_code = 'NOKNOWNMEDICATIONS' then 1 else 0 end) as has_no_known_medications
    from patients
    left join {{ ref('stg_practice_fusion__patient_conditions') }} as links on patients.patient_id = links.patient_id
    left join {{ ref('stg_practice_fusion__conditions') }} as flags on links.condition_key = flags.condition_key
    where patients.knows_conditions
    group by patients.patient_id
),

marked as (
    select
        codes.patient_id,
        markers.marker,
        codes.value
    from {{ ref('practice_fusion_codes') }} as codes
    inner join {{ ref('practice_fusion_risk_markers') }} as markers on codes.feature = markers.feature
),

-- One practice codes a condition where another only prescribes for it, so these draw on both.
risks as (
    select
        patients.patient_id,
        {% for marker in ['hypertension', 'dyslipidemia', 'obesity', 'renin_angiotensin_drug'] %}
            max(case when marked.marker = '{{ marker }}' then 1 else 0 end) as has_{{ marker }},
        {% endfor %}
        count(case when marked.marker = 'cardiometabolic_diagnosis' then 1 end) as condition_count,
        sum(case when marked.marker = 'cardiometabolic_diagnosis' then marked.value else 0 end) as diagnosis_count,
        sum(case when marked.marker = 'cardiometabolic_drug' then marked.value else 0 end) as drug_count
    from patients
    left join marked on patients.patient_id = marked.patient_id
    where patients.knows_diagnoses and patients.knows_medications
    group by patients.patient_id
)

select
    patients.patient_id,
    cast(null as date) as index_date,
    patients.kaggle_set,
    patients.practice_id,
    patients.state,
    patients.sex,
    patients.plausible_birth_year as birth_year,
    limits.extract_year - patients.plausible_birth_year as age_years,
    states.diabetes_percent as state_diabetes_percent,

    case when patients.knows_visits then cast(vitals.patient_id is not null as integer) end as has_visits,
    case when patients.knows_visits then coalesce(vitals.visit_count, 0) end as visit_count,
    case when patients.knows_visits then coalesce(vitals.last_year_visit_count, 0) end as last_year_visit_count,
    case when patients.knows_visits then coalesce(vitals.specialty_count, 0) end as specialty_count,
    vitals.years_observed,
    limits.extract_year - vitals.last_visit_year as years_since_last_visit,
    vitals.visit_count / vitals.years_observed as visits_per_year,
    {% for vital in practice_fusion_vitals() %}
        {% for summary in [
            'min', 'max', 'range', 'last_year_min', 'last_year_max', 'last_year_range', 'median', 'trend'
        ] %}
            vitals.{{ summary }}_{{ vital }},
        {% endfor %}
    {% endfor %}
    vitals.median_pulse_pressure_mmhg,

    cast(diagnoses.diagnosis_count > 0 as integer) as has_diagnoses,
    diagnoses.diagnosis_count,
    diagnoses.diagnosis_stem_count,
    diagnoses.acute_diagnosis_count,
    diagnoses.acute_diagnosis_count / nullif(diagnoses.diagnosis_count, 0) as acute_diagnosis_share,
    diagnoses.current_diagnosis_count,
    case when patients.knows_medications then diagnoses.treated_diagnosis_count end as treated_diagnosis_count,
    diagnoses.diagnosis_score,
    diagnoses.longest_diagnosis_years,
    diagnoses.diagnosis_count / vitals.years_observed as diagnoses_per_year,
    diagnoses.diagnosis_count / vitals.visit_count as diagnoses_per_visit,
    case when patients.knows_visit_diagnoses then diagnoses.mention_count end as diagnosis_mention_count,

    cast(medications.medication_count > 0 as integer) as has_medications,
    medications.medication_count,
    medications.medication_name_count,
    medications.controlled_medication_count,
    medications.unnamed_medication_count,
    medications.medication_count / vitals.years_observed as medications_per_year,
    medications.medication_count / vitals.visit_count as medications_per_visit,
    case when patients.knows_visit_medications then medications.mention_count end as medication_mention_count,

    risks.has_hypertension,
    risks.has_dyslipidemia,
    risks.has_renin_angiotensin_drug,
    risks.has_dyslipidemia
    + case
        when vitals.median_systolic_mmhg >= limits.raised_systolic_mmhg then 1
        when vitals.median_diastolic_mmhg >= limits.raised_diastolic_mmhg then 1
        else risks.has_hypertension
    end
    + case when vitals.median_bmi >= limits.obese_bmi then 1 else risks.has_obesity end as metabolic_sign_count,
    risks.condition_count as cardiometabolic_condition_count,
    risks.diagnosis_count / nullif(diagnoses.diagnosis_count, 0) as cardiometabolic_diagnosis_share,
    risks.drug_count as cardiometabolic_drug_count,
    risks.drug_count / nullif(medications.medication_count, 0) as cardiometabolic_drugs_per_medication,

    cast(prescriptions.prescription_count > 0 as integer) as has_prescriptions,
    prescriptions.prescription_count,
    prescriptions.prescription_count / vitals.years_observed as prescriptions_per_year,
    prescriptions.refill_count,
    prescriptions.refills_per_prescription,
    prescriptions.refill_as_needed_count,
    prescriptions.refill_as_needed_count / nullif(prescriptions.prescription_count, 0) as refill_as_needed_share,
    prescriptions.generic_count,
    prescriptions.generic_count / nullif(prescriptions.prescription_count, 0) as generic_share,
    prescriptions.median_prescription_quantity,

    cast(allergies.allergy_count > 0 as integer) as has_allergies,
    allergies.allergy_count,
    allergies.drug_allergy_count,
    allergies.severe_allergy_count,
    allergies.max_allergy_severity,
    allergies.mean_allergy_severity,
    allergies.mean_allergy_years,
    case when patients.knows_visit_allergies then allergies.mention_count end as allergy_mention_count,

    conditions.has_condition_flag,
    conditions.has_no_known_allergies,
    conditions.has_no_known_medications,

    case when patients.knows_smoking then cast(smoking.patient_id is not null as integer) end as has_smoking_record,
    smoking.smoking_detail,
    smoking.smoking_status,
    smoking.is_smoker,
    smoking.has_cut_smoking,

    cast(labs.lab_count > 0 as integer) as has_labs,
    labs.lab_count,
    labs.lab_count / vitals.years_observed as labs_per_year,
    labs.abnormal_lab_count,

    cast(immunizations.immunization_count > 0 as integer) as has_immunizations,
    immunizations.immunization_count
from patients
cross join {{ ref('practice_fusion_limits') }} as limits
left join {{ ref('practice_fusion_states') }} as states on patients.state = states.state
left join {{ ref('int_practice_fusion__vitals') }} as vitals on patients.patient_id = vitals.patient_id
left join diagnoses on patients.patient_id = diagnoses.patient_id
left join medications on patients.patient_id = medications.patient_id
left join risks on patients.patient_id = risks.patient_id
left join prescriptions on patients.patient_id = prescriptions.patient_id
left join allergies on patients.patient_id = allergies.patient_id
left join conditions on patients.patient_id = conditions.patient_id
left join {{ ref('int_practice_fusion__smoking') }} as smoking on patients.patient_id = smoking.patient_id
left join labs on patients.patient_id = labs.patient_id
left join immunizations on patients.patient_id = immunizations.patient_id
