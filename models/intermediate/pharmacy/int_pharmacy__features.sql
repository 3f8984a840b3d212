-- One row a code. Its name is a family, a colon and a level, which is the user's text and may hold colons.
with codes as (
    select distinct feature from {{ ref('pharmacy_codes') }}
),

parts as (
    select
        feature,
        regexp_extract(feature, '^([a-z_]+)', 1) as family,
        regexp_extract(feature, '^[a-z_]+([0-9]*)', 1) as years_back,
        substring(feature, instr(feature, ':') + 1) as level
    from codes
),

drugs as (
    select distinct
        drug,
        name
    from {{ ref('int_pharmacy__products') }}
)

select
    parts.feature,
    'codes' as mart,
    concat(replace(families.description, 'YEARS', parts.years_back), ': ', coalesce(drugs.name, parts.level), '.')
        as description,
    families.unit,
    'fills' as origin,
    families.topic,
    false as is_lab
from parts
inner join {{ ref('pharmacy_code_families') }} as families on parts.family = families.family
left join drugs on families.level = 'drug' and parts.level = drugs.drug
