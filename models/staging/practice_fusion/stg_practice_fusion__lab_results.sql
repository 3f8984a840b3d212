-- One row a laboratory report.
select
    {{ guid_key('lab_result_id') }} as lab_result_key,
    patient_id,
    source_file
from {{ source('practice_fusion', 'SyncLabResult') }}
