-- One row a fault in the files that must stop the build.
with files as (
    select * from {{ ref('stg_practice_fusion__files') }}
    where source_file is not null
),

patients as (
    select * from {{ ref('stg_practice_fusion__patients') }}
),

unlabelled_files as (
    select source_file from files
    where column_name = 'has_diabetes' and kaggle_set = 'training' and not is_present
),

repeated_keys as (
    {% for model, key, heading in [
        ('patients', 'patient_id', 'PatientGuid'),
        ('visits', 'visit_key', 'TranscriptGuid'),
        ('diagnoses', 'diagnosis_key', 'DiagnosisGuid'),
        ('medications', 'medication_key', 'MedicationGuid'),
        ('prescriptions', 'prescription_key', 'PrescriptionGuid'),
        ('allergies', 'allergy_key', 'AllergyGuid'),
        ('immunizations', 'immunization_key', 'ImmunizationGuid'),
        ('lab_results', 'lab_result_key', 'LabResultGuid'),
        ('lab_panels', 'lab_panel_key', 'LabPanelGuid'),
        ('lab_observations', 'lab_observation_key', 'LabObservationGuid')
    ] %}
        select distinct
            source_file,
            '{{ heading }}' as heading
        from {{ ref('stg_practice_fusion__' ~ model) }}
        where
            {{ key }} in (
                select others.{{ key }} from {{ ref('stg_practice_fusion__' ~ model) }} as others
                group by others.{{ key }}
                having count(*) > 1
            )
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

typical_vitals as (
    select
        source_file,
        median(nullif(height_in, 0)) as height_in,
        median(nullif(weight_lb, 0)) as weight_lb,
        median(nullif(temperature_f, 0)) as temperature_f
    from {{ ref('stg_practice_fusion__visits') }}
    group by source_file
),

wrong_units as (
    select
        typical.source_file,
        case
            when typical.height_in not between limits.min_height_in and limits.max_height_in
                then 'Height is not in inches'
            when typical.weight_lb not between limits.min_typical_weight_lb and limits.max_weight_lb
                then 'Weight is not in pounds'
            when typical.temperature_f not between limits.min_temperature_f and limits.max_temperature_f
                then 'Temperature is not in Fahrenheit'
        end as fault
    from typical_vitals as typical
    cross join {{ ref('practice_fusion_limits') }} as limits
),

codes as (
    select distinct
        written_code,
        stem,
        is_icd10
    from {{ ref('int_practice_fusion__icd9_codes') }}
),

code_shares as (
    select
        diagnoses.source_file,
        avg(cast(codes.is_icd10 as integer)) as icd10_share,
        avg(cast(codes.stem is null as integer)) as unreadable_share
    from {{ ref('stg_practice_fusion__diagnoses') }} as diagnoses
    inner join codes on diagnoses.written_code = codes.written_code
    group by diagnoses.source_file
)

select
    source_file || ' has no column DMIndicator, the label. It looks like Practice Fusion''s unlabelled release: '
    || 'use the files of Kaggle''s diabetes classification contest.' as problem
from unlabelled_files

union all

select distinct source_file || ' has a DMIndicator that is missing. Each must be 0 or 1.' as problem
from patients
where
    kaggle_set = 'training' and has_diabetes is null
    and source_file not in (select unlabelled_files.source_file from unlabelled_files)

union all

select distinct source_file || ' has a row with no PatientGuid. Remove or mend it.' as problem
from patients
where patient_id is null

union all

select source_file || ' has a duplicate ' || heading || ', in this file or another. Each must be unique.' as problem
from repeated_keys

union all

select 'Practice Fusion''s ' || kaggle_set || '_SyncPatient is missing, and lists the patients. Add it.' as problem
from files
where kaggle_set is not null
group by kaggle_set
having not bool_or(table_name = 'SyncPatient')

union all

select
    source_file || ': ' || fault || ', to judge by its median. Metric units are not read: '
    || 'convert Height to inches, Weight to pounds and Temperature to Fahrenheit.' as problem
from wrong_units
where fault is not null

union all

select
    shares.source_file || case
        when shares.icd10_share > limits.max_icd10_share then ' has ICD-10 codes in ICD9Code.'
        else ' has mostly unreadable values in ICD9Code.'
    end || ' Only ICD-9-CM is read: convert the codes.' as problem
from code_shares as shares
cross join {{ ref('practice_fusion_limits') }} as limits
where shares.icd10_share > limits.max_icd10_share or shares.unreadable_share > 0.5
