-- One row a smoking status recorded for a patient.
select
    patient_id,
    {{ guid_key('smoking_status_id') }} as smoking_status_key,
    effective_year,
    source_file
from {{ source('practice_fusion', 'SyncPatientSmokingStatus') }}
