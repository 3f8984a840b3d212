-- One row a drug name and an ingredient. A name with any diabetes ingredient keeps only those.
with names as (
    select drug_name from {{ ref('stg_practice_fusion__medications') }}
    union
    select drug_name from {{ ref('stg_practice_fusion__allergies') }}
),

resolved as (
    {{ resolve_drugs('names') }}
),

classed as (
    select
        resolved.*,
        classes.illness,
        classes.topic in ('diabetes_treatment', 'diabetes_supplies') as is_diabetes
    from resolved
    inner join {{ ref('drug_classes') }} as classes on resolved.drug_class = classes.drug_class
)

select
    drug_name,
    ingredient,
    drug_class,
    illness,
    is_diabetes
from classed
where
    is_diabetes or drug_name not in (
        select diabetes.drug_name from classed as diabetes
        where diabetes.is_diabetes
    )
