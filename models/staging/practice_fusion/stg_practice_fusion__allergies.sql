-- One row an allergy.
select
    {{ guid_key('allergy_id') }} as allergy_key,
    patient_id,
    allergen,
    start_year,
    reaction,
    severity,
    drug_name,
    source_file
from {{ source('practice_fusion', 'SyncAllergy') }}
