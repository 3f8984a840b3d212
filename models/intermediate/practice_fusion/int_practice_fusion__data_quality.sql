-- One row a table, a column where one applies, and what happened to its rows. Columns have their staged names.
-- noqa: disable=LT09,AL03
{% set patient = ('patient_id', 'patients', 'SyncPatient') %}
{% set visit = ('visit_key', 'visits', 'SyncTranscript') %}
{% set diagnosis = ('diagnosis_key', 'diagnoses', 'SyncDiagnosis') %}
{% set medication = ('medication_key', 'medications', 'SyncMedication') %}
{% set links = [
    ('SyncTranscript', 'visits', [patient]),
    ('SyncDiagnosis', 'diagnoses', [patient]),
    ('SyncMedication', 'medications', [patient, diagnosis]),
    ('SyncPrescription', 'prescriptions', [patient, medication]),
    ('SyncAllergy', 'allergies', [patient]),
    ('SyncImmunization', 'immunizations', [patient]),
    ('SyncLabResult', 'lab_results', [patient]),
    ('SyncLabPanel', 'lab_panels', [('lab_result_key', 'lab_results', 'SyncLabResult')]),
    ('SyncLabObservation', 'lab_observations', [('lab_panel_key', 'lab_panels', 'SyncLabPanel')]),
    ('SyncPatientCondition', 'patient_conditions', [patient, ('condition_key', 'conditions', 'SyncCondition')]),
    ('SyncPatientSmokingStatus', 'patient_smoking_statuses', [patient]),
    ('SyncTranscriptAllergy', 'visit_allergies', [visit, ('allergy_key', 'allergies', 'SyncAllergy')]),
    ('SyncTranscriptDiagnosis', 'visit_diagnoses', [visit, diagnosis]),
    ('SyncTranscriptMedication', 'visit_medications', [visit, medication])
] %}
{% set years = [
    ('SyncPatient', 'patients', 'birth_year'),
    ('SyncTranscript', 'visits', 'visit_year'),
    ('SyncDiagnosis', 'diagnoses', 'start_year'),
    ('SyncDiagnosis', 'diagnoses', 'stop_year'),
    ('SyncAllergy', 'allergies', 'start_year'),
    ('SyncPatientSmokingStatus', 'patient_smoking_statuses', 'effective_year')
] %}

with files as (
    select * from {{ ref('stg_practice_fusion__files') }}
    where source_file is not null
),

file_rows as (
    select distinct table_name, source_file, rows_read, rows_skipped from files
),

counts (table_name, column_name, outcome, reason, row_count) as (
    select table_name, cast(null as string), 'read', 'rows in the files', sum(rows_read) from file_rows
    group by table_name
    union all
    select table_name, null, 'dropped', 'an empty row or a repeated header', sum(rows_skipped) from file_rows
    group by table_name
    union all
    select table_name, column_name, 'blanked', 'an unreadable value', sum(unreadable_values) from files
    group by table_name, column_name
    union all
    select table_name, column_name, 'missing', 'the column is absent, so its features are null', sum(rows_read)
    from files
    where not is_present and column_name != 'has_diabetes'
    group by table_name, column_name
    union all
    select table_name, null, 'missing', 'the ' || kaggle_set || ' set lacks this table, so its features are null', 0
    from {{ ref('int_practice_fusion__sets') }}
    where not is_present

    {% for table_name, model, parents in links %}
        {% for key, parent, parent_name in parents %}
            union all
            select '{{ table_name }}', '{{ key }}', 'orphaned', 'no such row in {{ parent_name }}', count(*)
            from {{ ref('stg_practice_fusion__' ~ model) }} as child
            where not exists (
                select 1 from {{ ref('stg_practice_fusion__' ~ parent) }} as parent
                where parent.{{ key }} = child.{{ key }}
            )
        {% endfor %}
    {% endfor %}

    {% for table_name, model, year in years %}
        union all
        select '{{ table_name }}', '{{ year }}', 'blanked', 'year 0, or another impossible year', count(*)
        from {{ ref('stg_practice_fusion__' ~ model) }} as dated
        cross join {{ ref('practice_fusion_limits') }} as limits
        where dated.{{ year }} not between limits.earliest_year and limits.extract_year
    {% endfor %}

    {% for vital in practice_fusion_vitals() %}
        union all
        select 'SyncTranscript', '{{ vital }}', 'blanked', 'zero for missing', count(*)
        from {{ ref('stg_practice_fusion__visits') }}
        where {{ vital }} = 0
        union all
        {% if vital == 'bmi' %}
            select 'SyncTranscript', 'bmi', 'blanked', 'implausible; every BMI is recomputed', count(*)
            from {{ ref('stg_practice_fusion__visits') }} as visits
            cross join {{ ref('practice_fusion_limits') }} as limits
            where nullif(visits.bmi, 0) not between limits.min_bmi and limits.max_bmi
        {% else %}
            select
                'SyncTranscript', '{{ vital }}', 'blanked',
                'implausible, or at odds with the patient''s other readings',
                count(nullif(visits.{{ vital }}, 0))
                - (select count(kept.{{ vital }}) from {{ ref('int_practice_fusion__visits') }} as kept)
            from {{ ref('stg_practice_fusion__visits') }} as visits
        {% endif %}
    {% endfor %}

    union all
    select 'SyncPatient', 'state', 'blanked', 'a state with no known prevalence', count(*)
    from {{ ref('practice_fusion_patients') }}
    where state_diabetes_percent is null
    union all
    select 'SyncPatient', null, 'excluded', 'no named medication, so not in practice_fusion_diabetes', count(*)
    from {{ ref('practice_fusion_patients') }}
    where medication_count = 0
    union all
    select
        'SyncDiagnosis', 'written_code', 'dropped', 'not an ICD-9 code',
        count(*) - (select count(*) from {{ ref('int_practice_fusion__diagnoses') }})
    from {{ ref('stg_practice_fusion__diagnoses') }}
    union all
    select 'SyncDiagnosis', 'written_code', 'mended', 'lower case or a trailing dot', count(*)
    from {{ ref('int_practice_fusion__diagnoses') }}
    where written_code like '%.' or written_code != upper(written_code)
    union all
    select 'SyncMedication', 'drug_name', 'dropped', 'no name', count(*)
    from {{ ref('int_practice_fusion__medications') }}
    where drug_name is null
    union all
    select 'SyncMedication', 'drug_name', 'classed', 'a name that the drug seeds know', count(*)
    from {{ ref('int_practice_fusion__medications') }}
    where is_classed
    union all
    select 'SyncMedication', 'drug_name', 'unclassed', 'a name that the drug seeds lack; in totals only', count(*)
    from {{ ref('int_practice_fusion__medications') }}
    where drug_name is not null and not is_classed
    union all
    select 'SyncPrescription', null, 'excluded', 'for a diabetes or unnamed drug, so left out of totals', count(*)
    from {{ ref('stg_practice_fusion__prescriptions') }} as prescriptions
    inner join {{ ref('int_practice_fusion__medications') }} as medications
        on prescriptions.medication_key = medications.medication_key
    where not medications.is_counted
    union all
    select 'SyncPrescription', 'refills', 'blanked', 'not a number', count(written_refills) - count(refills)
    from {{ ref('stg_practice_fusion__prescriptions') }}
    union all
    select
        'SyncLabObservation', null, 'dropped', 'its panel or its report is gone',
        count(*) - (select count(*) from {{ ref('int_practice_fusion__labs') }})
    from {{ ref('stg_practice_fusion__lab_observations') }}
    union all
    select 'SyncPatientSmokingStatus', null, 'blanked', 'a status that is not listed', sum(unknown_records)
    from {{ ref('int_practice_fusion__smoking') }}

    {% for column_name in ['allergen', 'reaction', 'severity'] %}
        union all
        select 'SyncAllergy', '{{ column_name }}', 'blanked', 'missing, or a term that the seed lacks', count(*)
        from {{ ref('int_practice_fusion__allergies') }}
        where {{ column_name }} is null
    {% endfor %}

    {% for table_name, model in [
        ('SyncDiagnosis', 'diagnoses'), ('SyncMedication', 'medications'),
        ('SyncAllergy', 'allergies'), ('SyncLabObservation', 'labs')
    ] %}
        union all
        select '{{ table_name }}', null, 'excluded', 'gives diabetes away, so left out of totals', count(*)
        from {{ ref('int_practice_fusion__' ~ model) }}
        where is_diabetes
    {% endfor %}
)

select * from counts
where row_count > 0 or outcome in ('read', 'missing')
