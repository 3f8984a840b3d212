-- One row a visit, with implausible readings blanked and BMI recomputed.
{% set lb_per_kg, bmi_factor = 2.20462, 703.07 %}

with in_range as (
    select
        visits.patient_id,
        visits.specialty,
        {{ plausible_year('visits.visit_year') }} as visit_year,
        {% for vital in practice_fusion_vitals() if vital != 'bmi' %}
            case
                when visits.{{ vital }} between limits.min_{{ vital }} and limits.max_{{ vital }}
                    then visits.{{ vital }}
            end as {{ vital }},
        {% endfor %}
        -- The recorded BMI gives a stray weight in kilograms away, beside a height in inches or in centimetres.
        visits.bmi between limits.min_bmi and limits.max_bmi and (
            abs(visits.bmi * power(visits.height_in, 2) / nullif(visits.weight_lb, 0) / 10000 - 1) < 0.05
            or abs(
                visits.bmi * power(visits.height_in, 2) / nullif(visits.weight_lb, 0) / {{ lb_per_kg * bmi_factor }} - 1
            ) < 0.05
        ) as is_metric
    from {{ ref('stg_practice_fusion__visits') }} as visits
    cross join {{ ref('practice_fusion_limits') }} as limits
),

usual as (
    select
        patient_id,
        median(height_in) as height_in,
        count(height_in) as heights,
        median(case when is_metric is not true then weight_lb end) as weight_lb,
        count(case when is_metric is not true then weight_lb end) as weights
    from in_range
    group by patient_id
),

consistent as (
    select
        visits.patient_id,
        visits.specialty,
        visits.visit_year,
        usual.height_in as usual_height_in,
        case
            when
                usual.heights < limits.readings_for_a_median
                or abs(visits.height_in / usual.height_in - 1) <= limits.height_tolerance
                then visits.height_in
        end as height_in,
        case
            when visits.is_metric then null
            when
                usual.weights < limits.readings_for_a_median
                or abs(visits.weight_lb / usual.weight_lb - 1) <= limits.weight_tolerance
                then visits.weight_lb
        end as weight_lb,
        case when (visits.diastolic_mmhg >= visits.systolic_mmhg) is not true then visits.systolic_mmhg end
            as systolic_mmhg,
        case when (visits.diastolic_mmhg >= visits.systolic_mmhg) is not true then visits.diastolic_mmhg end
            as diastolic_mmhg,
        visits.breaths_per_min,
        visits.pulse_per_min,
        visits.temperature_f
    from in_range as visits
    left join usual on visits.patient_id = usual.patient_id
    cross join {{ ref('practice_fusion_limits') }} as limits
),

with_bmi as (
    select
        *,
        {{ rounded(bmi_factor ~ ' * weight_lb / power(usual_height_in, 2)', 2) }} as bmi
    from consistent
)

select
    visits.patient_id,
    visits.specialty,
    visits.visit_year,
    {% for vital in practice_fusion_vitals() if vital != 'bmi' %}
        visits.{{ vital }},
    {% endfor %}
    case when visits.bmi between limits.min_bmi and limits.max_bmi then visits.bmi end as bmi
from with_bmi as visits
cross join {{ ref('practice_fusion_limits') }} as limits
