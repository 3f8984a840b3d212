{#
    Finds the ingredients in free-text drug names.

    `names` is a CTE or relation with distinct values in `drug_name`. The result is one select with distinct rows of
    `drug_name, ingredient, drug_class`: several for a combination, none for a name that is not recognised.
    Strengths, forms and most salts need no rule, as words outside the vocabulary are ignored.
#}
{% macro resolve_drugs(names) -%}
with drug_spellings as (
    select ingredient as spelling, ingredient from {{ ref('drug_ingredients') }}
    union all
    select synonym as spelling, ingredient from {{ ref('drug_synonyms') }}
),

drug_terms as (
    select
        {{ plain_words('spellings.spelling') }} as phrase,
        ingredients.ingredient,
        ingredients.drug_class
    from drug_spellings as spellings
    inner join {{ ref('drug_ingredients') }} as ingredients on spellings.ingredient = ingredients.ingredient
),

-- A space goes before a strength that is run into the name, as in "metformin500mg".
drug_name_texts as (
    select
        drug_name,
        {{ plain_words(space_before_strength('drug_name')) }} as name_text
    from {{ names }}
),

drug_name_words as (
    select
        drug_name,
        {{ explode_words('name_text') }}
    from drug_name_texts
),

-- The phrases that start at each word, from one word long to the longest that a term may be.
drug_name_windows as (
    select
        drug_name,
        word_position,
        word as word_1
        {%- for ahead in range(1, longest_drug_term()) %},
        lead(word, {{ ahead }}) over (partition by drug_name order by word_position) as word_{{ ahead + 1 }}
        {%- endfor %}
    from drug_name_words
),

drug_name_phrases as (
    {%- for size in range(1, longest_drug_term() + 1) %}
    select
        drug_name,
        word_position as first_position,
        word_position + {{ size - 1 }} as last_position,
        word_1 {%- for n in range(2, size + 1) %} || ' ' || word_{{ n }}{% endfor %} as phrase
    from drug_name_windows
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),

drug_matches as (
    select
        phrases.drug_name,
        phrases.first_position,
        phrases.last_position,
        terms.phrase,
        terms.ingredient,
        terms.drug_class
    from drug_name_phrases as phrases
    inner join drug_terms as terms on phrases.phrase = terms.phrase
),

-- "insulin glargine" hides the "insulin" inside it.
drug_longest_matches as (
    select found.*
    from drug_matches as found
    where not exists (
        select 1
        from drug_matches as longer
        where
            longer.drug_name = found.drug_name
            and longer.first_position <= found.first_position
            and longer.last_position >= found.last_position
            and longer.phrase != found.phrase
    )
),

-- A mineral that follows a drug after only a space is its salt, as in "losartan potassium".
drug_active_matches as (
    select found.*
    from drug_longest_matches as found
    where not exists (
        select 1
        from drug_longest_matches as parent
        where
            parent.drug_name = found.drug_name
            and parent.last_position + 1 = found.first_position
            and found.drug_class in ('minerals', 'potassium_supplements')
            and parent.drug_class not in ('minerals', 'potassium_supplements')
            and instr(found.phrase, ' ') = 0
            and instr(lower(found.drug_name), parent.phrase || ' ' || found.phrase) > 0
    )
),

-- A later word can narrow an ingredient: "timolol maleate 0.5% eye drops" holds the term "timolol eye".
drug_narrowed_matches as (
    select
        found.drug_name,
        found.ingredient as broad_ingredient,
        terms.ingredient,
        terms.drug_class
    from drug_active_matches as found
    inner join drug_name_words as later
        on found.drug_name = later.drug_name and found.last_position < later.word_position
    inner join drug_terms as terms on found.ingredient || ' ' || later.word = terms.phrase
    where instr(terms.ingredient, found.ingredient || ' ') = 1
)

select distinct
    found.drug_name,
    coalesce(narrowed.ingredient, found.ingredient) as ingredient,
    coalesce(narrowed.drug_class, found.drug_class) as drug_class
from drug_active_matches as found
left join drug_narrowed_matches as narrowed
    on found.drug_name = narrowed.drug_name and found.ingredient = narrowed.broad_ingredient
{%- endmacro %}


{# The most words that an ingredient or synonym may have. #}
{% macro longest_drug_term() -%}
    {{ return(5) }}
{%- endmacro %}
