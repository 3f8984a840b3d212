-- One row a visit.
select
    {{ guid_key('visit_id') }} as visit_key,
    patient_id,
    visit_year,
    height_in,
    weight_lb,
    bmi,
    systolic_mmhg,
    diastolic_mmhg,
    breaths_per_min,
    pulse_per_min,
    temperature_f,
    specialty,
    source_file
from {{ source('practice_fusion', 'SyncTranscript') }}
