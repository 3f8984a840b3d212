-- One row a medication noted at a visit.
select
    {{ guid_key('visit_id') }} as visit_key,
    {{ guid_key('medication_id') }} as medication_key,
    source_file
from {{ source('practice_fusion', 'SyncTranscriptMedication') }}
