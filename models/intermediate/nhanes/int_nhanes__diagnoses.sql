-- One row an examined adult who is not pregnant: what the answers and the blood tests show.
-- Diabetes follows NCHS Data Brief 516. A flag is null where its question or test is missing.
with participants as (
    select
        *,
        -- Few are asked about pills, so a blank means no, unless the cycle lacks the question.
        count(takes_insulin) over by_cycle > 0
        and count(takes_diabetes_pills) over by_cycle > 0 as cycle_has_treatment,
        count(fasting_glucose_mg_dl) over by_cycle > 0 as cycle_has_glucose,
        -- A yes to one condition with the others unasked would leave a cycle with cases only.
        least(
            count(told_heart_failure) over by_cycle,
            count(told_coronary_heart_disease) over by_cycle,
            count(told_heart_attack) over by_cycle,
            count(told_stroke) over by_cycle
        ) > 0 as cycle_has_cardiovascular_history
    from {{ ref('int_nhanes__participants') }}
    window by_cycle as (partition by cycle)
)

select
    people.patient_id,
    people.cycle_has_glucose,
    people.diabetes_answer = 'yes' as is_diagnosed,
    case
        when people.cycle_has_treatment
            then coalesce(people.takes_insulin = 1 or people.takes_diabetes_pills = 1, false)
    end as is_treated,
    coalesce(people.fasting_weight > 0, false)
    and people.fasting_glucose_mg_dl is not null
    and people.hba1c_percent is not null as is_tested,
    people.fasting_glucose_mg_dl >= limits.diabetes_glucose_mg_dl as has_diabetic_glucose,
    people.fasting_glucose_mg_dl > limits.prediabetes_glucose_mg_dl as has_glucose_over_normal,
    case
        when is_tested then has_diabetic_glucose or people.hba1c_percent >= limits.diabetes_hba1c_percent
    end as tests_diabetic,
    case
        when is_tested
            then
                people.fasting_glucose_mg_dl >= limits.prediabetes_glucose_mg_dl
                or people.hba1c_percent >= limits.prediabetes_hba1c_percent
    end as tests_prediabetic,
    case when is_tested and is_diagnosed is not null then is_diagnosed or tests_diabetic end as has_diabetes,
    case
        when people.cycle_has_cardiovascular_history
            then
                people.told_heart_failure = 1 or people.told_coronary_heart_disease = 1
                or people.told_heart_attack = 1 or people.told_stroke = 1
    end as has_cardiovascular_disease,
    people.told_at_risk_of_diabetes = 1 as was_told_at_risk
from participants as people
cross join {{ ref('nhanes_thresholds') }} as limits
where
    people.was_examined = 1
    and people.age_years >= limits.adult_age_years
    and people.is_pregnant is distinct from 1
