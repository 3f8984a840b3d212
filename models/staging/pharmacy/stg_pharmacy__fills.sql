-- One row a fill, from either layout. A view, since the reader's Parquet is quicker to scan again than to copy.
{{ config(materialized='view') }}

select
    patient_id,
    dispensed_on,
    drug,
    prescriber_id,
    store_id,
    atc_code
from {{ source('pharmacy', 'fills') }}

union all

select
    patient_id,
    dispense_week as dispensed_on,
    drug_id as drug,
    prescriber_id,
    store_id,
    null as atc_code
from {{ source('pharmacy', 'patient_files') }}
where source_file in (
    select files.source_file from {{ ref('stg_pharmacy__files') }} as files
    where files.holds = 'transactions'
)
