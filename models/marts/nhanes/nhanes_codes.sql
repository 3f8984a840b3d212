-- One row a participant and a prescription ingredient or drug class taken in the past month.
with ingredients as (
    select distinct
        patient_id,
        ingredient,
        drug_class
    from {{ ref('int_nhanes__drugs') }}
    where ingredient is not null
)

select
    patient_id,
    cast(null as date) as index_date,
    'ingredient:' || ingredient as feature,
    cast(1 as double) as value
from ingredients

union all

select
    patient_id,
    cast(null as date) as index_date,
    'drug_class:' || drug_class as feature,
    count(*) as value
from ingredients
group by patient_id, drug_class
