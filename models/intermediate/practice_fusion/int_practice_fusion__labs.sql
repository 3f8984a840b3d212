-- One row a laboratory test that reaches a patient, in the group of its panel, or else of its own name.
with lab_groups as (
    select * from {{ ref('practice_fusion_lab_groups') }}
),

tests as (
    select
        results.patient_id,
        panels.panel_name,
        observations.test_name,
        observations.is_abnormal
    from {{ ref('stg_practice_fusion__lab_observations') }} as observations
    inner join {{ ref('stg_practice_fusion__lab_panels') }} as panels
        on observations.lab_panel_key = panels.lab_panel_key
    inner join {{ ref('stg_practice_fusion__lab_results') }} as results
        on panels.lab_result_key = results.lab_result_key
),

names as (
    select panel_name as name from tests
    union
    select test_name as name from tests
),

name_words as (
    select
        name,
        '_' || replace({{ plain_words('name') }}, ' ', '_') || '_' as words
    from names
),

terms as (
    select
        lab_group,
        topic,
        precedence,
        {{ explode_words('terms') }}
    from lab_groups
),

grouped as (
    select
        name_words.name,
        min_by(terms.lab_group, terms.precedence) as lab_group,
        min_by(terms.topic, terms.precedence) = 'glycemia' as is_diabetes
    from name_words
    inner join terms on terms.word != '' and instr(name_words.words, '_' || terms.word) > 0
    group by name_words.name
)

select
    tests.patient_id,
    tests.is_abnormal,
    -- Glucose is glucose, in whatever panel.
    case
        when by_test.is_diabetes then by_test.lab_group
        else coalesce(by_panel.lab_group, by_test.lab_group, 'other')
    end as lab_group,
    coalesce(by_test.is_diabetes or by_panel.is_diabetes, false) as is_diabetes
from tests
left join grouped as by_panel on tests.panel_name = by_panel.name
left join grouped as by_test on tests.test_name = by_test.name
