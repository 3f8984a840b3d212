-- One row a patient.
select
    patient_id,
    has_diabetes,
    sex,
    birth_year,
    upper(state) as state,
    practice_id,
    {{ kaggle_set('source_file') }} as kaggle_set,
    source_file
from {{ source('practice_fusion', 'SyncPatient') }}
