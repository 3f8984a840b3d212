-- One row a patient with a visit: when they came, and each vital sign over all visits and in their last year.
with visits as (
    select
        *,
        visit_year = max(visit_year) over (partition by patient_id) as is_last_year
    from {{ ref('int_practice_fusion__visits') }}
),

summaries as (
    select
        patient_id,
        {% for vital in practice_fusion_vitals() %}
            min({{ vital }}) as min_{{ vital }},
            max({{ vital }}) as max_{{ vital }},
            median({{ vital }}) as median_{{ vital }},
            min(case when is_last_year then {{ vital }} end) as last_year_min_{{ vital }},
            max(case when is_last_year then {{ vital }} end) as last_year_max_{{ vital }},
            covar_pop({{ vital }}, visit_year)
            / nullif(var_pop(case when {{ vital }} is not null then visit_year end), 0) as trend_{{ vital }},
        {% endfor %}
        median(systolic_mmhg - diastolic_mmhg) as median_pulse_pressure_mmhg,
        count(*) as visit_count,
        count(case when is_last_year then 1 end) as last_year_visit_count,
        count(distinct specialty) as specialty_count,
        min(visit_year) as first_visit_year,
        max(visit_year) as last_visit_year
    from visits
    group by patient_id
)

select
    patient_id,
    {% for vital in practice_fusion_vitals() %}
        min_{{ vital }},
        max_{{ vital }},
        round(max_{{ vital }} - min_{{ vital }}, 4) as range_{{ vital }},
        last_year_min_{{ vital }},
        last_year_max_{{ vital }},
        round(last_year_max_{{ vital }} - last_year_min_{{ vital }}, 4) as last_year_range_{{ vital }},
        median_{{ vital }},
        {{ rounded('trend_' ~ vital, 4) }} as trend_{{ vital }},
    {% endfor %}
    median_pulse_pressure_mmhg,
    visit_count,
    last_year_visit_count,
    specialty_count,
    last_visit_year,
    last_visit_year - first_visit_year + 1 as years_observed
from summaries
