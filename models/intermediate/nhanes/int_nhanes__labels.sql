-- One row a task and a member of its cohort. A null label marks someone to be scored.
with adults as (
    select * from {{ ref('int_nhanes__diagnoses') }}
),

undiagnosed as (
    select
        *,
        is_diagnosed is not null and is_treated is not null as is_known_undiagnosed
    from adults
    where is_diagnosed is not true and is_treated is not true
),

cohorts as (
    select
        'nhanes_diabetes' as task,
        'fasting' as subsample,
        patient_id,
        has_diabetes as is_case
    from adults
    where is_tested or is_diagnosed is not true

    union all

    select
        'nhanes_undiagnosed' as task,
        'fasting' as subsample,
        patient_id,
        case when is_known_undiagnosed then tests_diabetic end as is_case
    from undiagnosed

    union all

    select
        'nhanes_prediabetes' as task,
        'fasting' as subsample,
        patient_id,
        case when is_known_undiagnosed then tests_prediabetic end as is_case
    from undiagnosed
    where tests_diabetic is not true

    union all

    select
        'nhanes_cvd' as task,
        'exam' as subsample,
        patient_id,
        has_cardiovascular_disease as is_case
    from adults

    union all

    select
        'nhanes_told_at_risk' as task,
        'exam' as subsample,
        patient_id,
        was_told_at_risk as is_case
    from adults
    where was_told_at_risk is not null or is_diagnosed is not true

    union all

    -- The paper's two cohorts ignore the fasting weight and HbA1c, and have nobody to score.
    select
        'nhanes_diabetes_paper' as task,
        null as subsample,
        patient_id,
        is_diagnosed or has_diabetic_glucose as is_case
    from adults
    where cycle_has_glucose and is_diagnosed is not null and is_case is not null

    union all

    select
        'nhanes_prediabetes_paper' as task,
        null as subsample,
        patient_id,
        has_glucose_over_normal as is_case
    from adults
    where not is_diagnosed and is_case is not null
)

select
    cohorts.task,
    cohorts.patient_id,
    cast(null as date) as index_date,
    cast(cohorts.is_case as integer) as label,
    case
        when cohorts.is_case is null then null
        when cohorts.subsample = 'fasting' then nullif(weights.pooled_fasting_weight, 0)
        when cohorts.subsample = 'exam' then nullif(weights.pooled_exam_weight, 0)
    end as weight,
    case
        when cohorts.is_case is null then null
        when cohorts.subsample = 'fasting' then weights.scaled_fasting_weight
        when cohorts.subsample = 'exam' then weights.scaled_exam_weight
    end as training_weight,
    -- Members of one household share a sampling unit, so a fold never splits a family.
    concat_ws('/', people.cycle, people.stratum, people.psu) as fold_group,
    people.cycle as data_release,
    cycles.contained_in as contained_in_release,
    cast(null as varchar) as not_scored_because
from cohorts
inner join {{ ref('int_nhanes__participants') }} as people on cohorts.patient_id = people.patient_id
inner join {{ ref('int_nhanes__weights') }} as weights on cohorts.patient_id = weights.patient_id
inner join {{ ref('nhanes_cycles') }} as cycles on people.cycle = cycles.cycle
