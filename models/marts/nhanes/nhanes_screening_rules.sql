-- One row an adult: the ADA / CDC risk test and the USPSTF 2021 criteria, part by part.
-- A part is null where the cycle did not ask or the person did not answer.
with adults as (
    select
        people.*,
        coalesce(people.bmi, people.reported_bmi) as clinic_bmi,
        case when people.is_asian = 1 then 'ada_asian_bmi' else 'ada_bmi' end as ada_bmi_part
    from {{ ref('nhanes_patients') }} as people
    inner join {{ ref('nhanes_thresholds') }} as limits on people.age_years >= limits.adult_age_years
),

bands as (
    select * from {{ ref('nhanes_rule_bands') }}
),

{% set banded = [
    ('ada_age', "'ada_age'", 'age_years'),
    ('ada_bmi', 'adults.ada_bmi_part', 'reported_bmi'),
    ('ada_measured_bmi', 'adults.ada_bmi_part', 'clinic_bmi'),
    ('uspstf_age', "'uspstf_age'", 'age_years'),
    ('uspstf_bmi', "'uspstf_bmi'", 'clinic_bmi'),
] %}

parts as (
    select
        adults.patient_id,
        adults.index_date,
        {% for name, part, value in banded %}
            (
                select max(bands.points) from bands
                where
                    bands.part = {{ part }}
                    and adults.{{ value }} >= bands.at_least and adults.{{ value }} < bands.under
            ) as {{ name }}_points,
        {% endfor %}
        cast(adults.sex = 'male' as integer) as ada_sex_points,
        cast(adults.had_gestational_diabetes as integer) as ada_gestational_points,
        cast(adults.has_family_diabetes as integer) as ada_family_points,
        cast(adults.told_high_blood_pressure as integer) as ada_blood_pressure_points,
        -- Leisure activity is the one kind that every cycle asks about.
        cast(adults.does_vigorous_recreation = 0 and adults.does_moderate_recreation = 0 as integer)
            as ada_inactivity_points
    from adults
),

scores as (
    select
        *,
        ada_age_points + coalesce(ada_sex_points, 0) + coalesce(ada_gestational_points, 0)
        + coalesce(ada_family_points, 0) + coalesce(ada_blood_pressure_points, 0)
        + coalesce(ada_inactivity_points, 0) + coalesce(ada_bmi_points, 0) as ada_score,
        ada_score - coalesce(ada_bmi_points, 0) + coalesce(ada_measured_bmi_points, 0) as ada_measured_score,
        cast(uspstf_age_points = 1 and uspstf_bmi_points = 1 as integer) as uspstf_score
    from parts
)

select
    scores.patient_id,
    scores.index_date,
    scores.ada_age_points,
    scores.ada_sex_points,
    scores.ada_gestational_points,
    scores.ada_family_points,
    scores.ada_blood_pressure_points,
    scores.ada_inactivity_points,
    scores.ada_bmi_points,
    scores.ada_score,
    scores.ada_score >= flag.at_least as ada_is_flagged,
    scores.ada_measured_bmi_points,
    scores.ada_measured_score,
    scores.ada_measured_score >= flag.at_least as ada_measured_is_flagged,
    scores.uspstf_age_points,
    scores.uspstf_bmi_points,
    scores.uspstf_score,
    scores.uspstf_score = 1 as uspstf_is_flagged
from scores
inner join bands as flag on flag.part = 'ada_flag' and flag.points = 1
