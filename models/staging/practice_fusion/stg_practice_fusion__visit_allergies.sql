-- One row an allergy noted at a visit.
select
    {{ guid_key('visit_id') }} as visit_key,
    {{ guid_key('allergy_id') }} as allergy_key,
    source_file
from {{ source('practice_fusion', 'SyncTranscriptAllergy') }}
