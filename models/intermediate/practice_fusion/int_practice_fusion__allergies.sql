-- One row an allergy, in the seed's terms. An allergy to a diabetes drug shows that the drug was taken.
with terms as (
    select
        *,
        {{ plain_words('term') }} as words
    from {{ ref('practice_fusion_allergy_terms') }}
),

allergies as (
    select
        *,
        {{ plain_words('allergen') }} as allergen_words,
        {{ plain_words('reaction') }} as reaction_words,
        {{ plain_words('severity') }} as severity_words
    from {{ ref('stg_practice_fusion__allergies') }}
),

diabetes_drugs as (
    select distinct drug_name from {{ ref('int_practice_fusion__drugs') }}
    where is_diabetes
),

visits as (
    select
        allergy_key,
        count(distinct visit_key) as visit_count
    from {{ ref('stg_practice_fusion__visit_allergies') }}
    group by allergy_key
)

select
    allergies.patient_id,
    allergies.drug_name,
    replace(allergens.words, ' ', '_') as allergen,
    allergens.roll_up as allergen_family,
    replace(reactions.words, ' ', '_') as reaction,
    reactions.roll_up as reaction_system,
    severities.weight as severity,
    limits.extract_year - {{ plausible_year('allergies.start_year') }} as duration_years,
    coalesce(visits.visit_count, 0) as visit_count,
    diabetes_drugs.drug_name is not null as is_diabetes
from allergies
cross join {{ ref('practice_fusion_limits') }} as limits
left join terms as allergens on allergies.allergen_words = allergens.words and allergens.kind = 'allergen'
left join terms as reactions on allergies.reaction_words = reactions.words and reactions.kind = 'reaction'
left join terms as severities on allergies.severity_words = severities.words and severities.kind = 'severity'
left join diabetes_drugs on allergies.drug_name = diabetes_drugs.drug_name
left join visits on allergies.allergy_key = visits.allergy_key
