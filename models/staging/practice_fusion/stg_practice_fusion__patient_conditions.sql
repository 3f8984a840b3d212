-- One row a condition flag set on a patient.
select
    patient_id,
    {{ guid_key('condition_id') }} as condition_key,
    source_file
from {{ source('practice_fusion', 'SyncPatientCondition') }}
