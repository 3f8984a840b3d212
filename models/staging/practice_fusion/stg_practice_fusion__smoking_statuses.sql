-- One row a smoking status. Each set ships its own copy.
select distinct
    {{ guid_key('smoking_status_id') }} as smoking_status_key,
    description
from {{ source('practice_fusion', 'SyncSmokingStatus') }}
