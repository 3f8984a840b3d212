-- One row an entry of either optional look-up: a drug's name and ATC code, or an illness that it treats.
select
    drug as drug_key,
    name,
    ingredients,
    atc_code,
    null as illness,
    source_file
from {{ source('pharmacy', 'drugs') }}

union all

select
    drug as drug_key,
    null as name,
    null as ingredients,
    null as atc_code,
    illness,
    source_file
from {{ source('pharmacy', 'illnesses') }}
