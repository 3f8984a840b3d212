-- One row a prescription.
select
    {{ guid_key('prescription_id') }} as prescription_key,
    patient_id,
    {{ guid_key('medication_id') }} as medication_key,
    try_cast(regexp_extract(quantity, '^#? ?([0-9]+([.][0-9]+)?)($|[ a-zA-Z])', 1) as double) as quantity,
    refills as written_refills,
    try_cast(regexp_extract(refills, '^([0-9]{1,3})([.]0)?($|[ a-zA-Z])', 1) as integer) as refills,
    is_refill_as_needed,
    is_generic_allowed,
    source_file
from {{ source('practice_fusion', 'SyncPrescription') }}
