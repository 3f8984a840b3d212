-- One row a fault in the drug vocabulary: a repeated key, a broken reference or a term that could not be matched.
with classes as (
    select * from {{ ref('drug_classes') }}
),

ingredients as (
    select * from {{ ref('drug_ingredients') }}
),

synonyms as (
    select * from {{ ref('drug_synonyms') }}
),

spellings as (
    select
        ingredient as spelling,
        ingredient
    from ingredients
    union all
    select
        synonym as spelling,
        ingredient
    from synonyms
),

terms as (
    select
        spelling,
        ingredient,
        {{ plain_words('spelling') }} as phrase
    from spellings
)

select
    'class is blank or repeated' as fault,
    drug_class as entry
from classes
group by drug_class
having count(*) > 1 or drug_class is null

union all

select
    'class lacks a description, or has an unknown topic or illness' as fault,
    drug_class as entry
from classes
where
    description is null
    or coalesce(topic, '') not in ('diabetes_treatment', 'diabetes_supplies', 'cardiovascular_treatment', 'medication')
    or coalesce(illness, '') not in (
        '', 'diabetes', 'lipids', 'hypertension', 'depression', 'heart_failure', 'epilepsy', 'copd', 'osteoporosis',
        'anticoagulant', 'urology', 'immunology'
    )

union all

select
    'illness diabetes and topic diabetes_treatment must go together' as fault,
    drug_class as entry
from classes
where (coalesce(illness, '') = 'diabetes') != (topic = 'diabetes_treatment')

union all

select
    'ingredient has an unknown class' as fault,
    ingredients.ingredient as entry
from ingredients
left join classes on ingredients.drug_class = classes.drug_class
where classes.drug_class is null

union all

select
    'synonym has an unknown ingredient' as fault,
    synonyms.synonym as entry
from synonyms
left join ingredients on synonyms.ingredient = ingredients.ingredient
where ingredients.ingredient is null

union all

select
    'synonym is also an ingredient' as fault,
    synonyms.synonym as entry
from synonyms
inner join ingredients on synonyms.synonym = ingredients.ingredient

union all

select
    'term is repeated, punctuation aside' as fault,
    phrase as entry
from terms
group by phrase, ingredient
having count(*) > 1

union all

select
    'term is blank, has capitals, is too long or runs a long word into a digit' as fault,
    spelling as entry
from terms
where
    coalesce(phrase, '') = ''
    or spelling != lower(spelling)
    or length(phrase) - length(replace(phrase, ' ', '')) >= {{ longest_drug_term() }}
    or spelling != {{ space_before_strength('spelling') }}
