-- One row a diagnosis.
select
    {{ guid_key('diagnosis_id') }} as diagnosis_key,
    patient_id,
    written_code,
    start_year,
    stop_year,
    is_acute,
    source_file
from {{ source('practice_fusion', 'SyncDiagnosis') }}
