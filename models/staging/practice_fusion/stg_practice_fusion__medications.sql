-- One row a medication on a patient's list.
select
    {{ guid_key('medication_id') }} as medication_key,
    patient_id,
    lpad(ndc_code, 11, '0') as ndc_code,
    drug_name,
    regexp_extract(lower(schedule), '[2-5]|ii|iv|v$', 0) != '' as is_controlled,
    {{ guid_key('diagnosis_id') }} as diagnosis_key,
    source_file
from {{ source('practice_fusion', 'SyncMedication') }}
