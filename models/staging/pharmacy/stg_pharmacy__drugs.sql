-- One row an entry of either optional look-up: a drug's name and ATC code, or an illness that it treats.
with entries as (
    select * from {{ source('pharmacy', 'drugs') }}
    union all by name
    select * from {{ source('pharmacy', 'illnesses') }}
)

select
    drug as drug_key,
    name,
    ingredients,
    atc_code,
    illness,
    source_file
from entries
