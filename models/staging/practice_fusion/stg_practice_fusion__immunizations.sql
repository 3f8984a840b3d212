-- One row a vaccine given.
select
    {{ guid_key('immunization_id') }} as immunization_key,
    patient_id,
    coalesce(cast(try_cast(cvx_code as integer) as string), cvx_code) as cvx_code,
    source_file
from {{ source('practice_fusion', 'SyncImmunization') }}
