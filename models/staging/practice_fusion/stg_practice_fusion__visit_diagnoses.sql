-- One row a diagnosis noted at a visit.
select
    {{ guid_key('visit_id') }} as visit_key,
    {{ guid_key('diagnosis_id') }} as diagnosis_key,
    source_file
from {{ source('practice_fusion', 'SyncTranscriptDiagnosis') }}
