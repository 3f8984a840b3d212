-- One row a drug and the ATC code on its fills. A code is never carried from one fill to another, as a later fill
-- would then change what an earlier one means.
with dispensed as (
    select distinct
        drug,
        atc_code
    from {{ ref('stg_pharmacy__fills') }}
),

looked_up as (
    select
        drug_key,
        min(name) as name,
        min(ingredients) as ingredients,
        min(atc_code) as atc_code
    from {{ ref('stg_pharmacy__drugs') }}
    group by drug_key
)

select
    cast(row_number() over (order by dispensed.drug, dispensed.atc_code) as integer) as product_id,
    cast(case when dispensed.drug is not null then dense_rank() over (order by dispensed.drug) end as integer)
        as drug_id,
    dispensed.drug,
    dispensed.atc_code as fill_atc_code,
    coalesce(looked_up.name, looked_up.ingredients, dispensed.drug) as name,
    concat_ws('; ', dispensed.drug, looked_up.name, looked_up.ingredients) as drug_name,
    coalesce(
        {% for code in ['dispensed.atc_code', 'looked_up.atc_code'] %}
            nullif(regexp_extract(upper({{ code }}), '^[A-Z][0-9][0-9][A-Z0-9]*', 0), ''){{ ',' if loop.first }}
        {% endfor %}
    ) as atc_code
from dispensed
left join looked_up on upper(dispensed.drug) = looked_up.drug_key
