-- One row a patient and a day on which a diabetes drug was dispensed.
with diabetes_products as (
    select products.*
    from {{ ref('int_pharmacy__products') }} as products
    inner join {{ ref('int_pharmacy__product_groups') }} as memberships on products.product_id = memberships.product_id
    where memberships.kind = 'illness' and memberships.name = 'diabetes'
)

select distinct
    fills.patient_id,
    fills.dispensed_on
from {{ ref('stg_pharmacy__fills') }} as fills
inner join diabetes_products
    on
        fills.drug is not distinct from diabetes_products.drug
        and fills.atc_code is not distinct from diabetes_products.fill_atc_code
