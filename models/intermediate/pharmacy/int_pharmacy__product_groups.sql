-- One row a product and an illness that it treats, or a drug class that it belongs to.
with products as (
    select * from {{ ref('int_pharmacy__products') }}
),

illness_terms as (
    select * from {{ ref('pharmacy_illnesses') }}
),

names as (
    select distinct drug_name from products
),

resolved as (
    {{ resolve_drugs('names') }}
),

classes as (
    select
        products.product_id,
        resolved.drug_class
    from products
    inner join resolved on products.drug_name = resolved.drug_name
),

from_look_up as (
    select
        products.product_id,
        coalesce(illness_terms.illness, entries.illness) as illness
    from products
    inner join {{ ref('stg_pharmacy__drugs') }} as entries on upper(products.drug) = entries.drug_key
    left join illness_terms
        on illness_terms.kind = 'name' and {{ plain_words('entries.illness') }} = illness_terms.term
    where entries.illness is not null
),

not_looked_up as (
    select * from products
    where product_id not in (select from_look_up.product_id from from_look_up)
),

illnesses as (
    select * from from_look_up

    union

    select
        not_looked_up.product_id,
        illness_terms.illness
    from not_looked_up
    inner join illness_terms on illness_terms.kind = 'atc' and instr(not_looked_up.atc_code, illness_terms.term) = 1

    union

    select
        not_looked_up.product_id,
        drug_classes.illness
    from not_looked_up
    inner join classes on not_looked_up.product_id = classes.product_id
    inner join {{ ref('drug_classes') }} as drug_classes on classes.drug_class = drug_classes.drug_class
    where not_looked_up.atc_code is null and drug_classes.illness is not null
),

memberships as (
    select
        product_id,
        'illness' as kind,
        illness as name
    from illnesses

    union

    select
        product_id,
        'drug_class' as kind,
        drug_class as name
    from classes
)

select
    product_id,
    cast(dense_rank() over (order by kind, name) as integer) as group_id,
    kind,
    name
from memberships
