-- One row a condition flag. Each set ships its own copy.
select distinct
    {{ guid_key('condition_id') }} as condition_key,
    upper(condition_code) as condition_code
from {{ source('practice_fusion', 'SyncCondition') }}
