-- One row a feature that the seeds describe: where it comes from and what it is about.
with components as (
    select distinct
        component,
        topic,
        is_lab
    from {{ ref('nhanes_files') }}
),

drug_codes as (
    select distinct
        drugs.ingredient,
        classes.*
    from {{ ref('int_nhanes__drugs') }} as drugs
    inner join {{ ref('drug_classes') }} as classes on drugs.drug_class = classes.drug_class
)

select
    variables.feature,
    'patients' as mart,
    null as description,
    null as unit,
    array_to_string({{ sorted_list("variables.component || ' ' || variables.variables") }}, ', ') as origin,
    min(components.topic) as topic,
    bool_or(components.is_lab) as is_lab
from {{ ref('nhanes_variables') }} as variables
inner join components on variables.component = components.component
where not starts_with(variables.feature, 'raw_')
group by variables.feature

union all

select
    'ingredient:' || ingredient as feature,
    'codes' as mart,
    'Took ' || ingredient || ' on prescription in the past month.' as description,
    '0 or 1' as unit,
    'RXQ_RX' as origin,
    topic,
    false as is_lab
from drug_codes

union all

select distinct
    'drug_class:' || drug_class as feature,
    'codes' as mart,
    'Prescription drugs taken in the past month: ' || drug_codes.description || '.' as description,
    'ingredients' as unit,
    'RXQ_RX' as origin,
    topic,
    false as is_lab
from drug_codes
