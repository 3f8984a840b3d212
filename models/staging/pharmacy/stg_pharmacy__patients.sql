-- One row a row of a patients file.
select
    patient_id,
    birth_year,
    sex,
    postcode,
    index_date,
    observed_until,
    -- The Datathon's ids are numbers, and its test patients those above a limit.
    try_cast(patient_id as bigint) as patient_number,
    source_file
from {{ source('pharmacy', 'patient_files') }}
where source_file in (
    select files.source_file from {{ ref('stg_pharmacy__files') }} as files
    where files.holds = 'patients'
)
