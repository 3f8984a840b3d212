-- One row a participant. The columns are those that _nhanes_patients.yml describes, in its order.
with everything as (
    select
        people.*,
        cast(null as date) as index_date,
        cycles.cycle_start,
        cast(weights.pooled_interview_weight > 0 as integer) as is_pooled,
        weights.* exclude (patient_id),  -- noqa: RF02
        derived.* exclude (patient_id),  -- noqa: RF02
        drug_counts.* exclude (patient_id)  -- noqa: RF02
    from {{ ref('int_nhanes__participants') }} as people
    inner join {{ ref('nhanes_cycles') }} as cycles on people.cycle = cycles.cycle
    inner join {{ ref('int_nhanes__weights') }} as weights on people.patient_id = weights.patient_id
    inner join {{ ref('int_nhanes__derived') }} as derived on people.patient_id = derived.patient_id
    left join {{ ref('int_nhanes__drug_counts') }} as drug_counts on people.patient_id = drug_counts.patient_id
)

select
    patient_id
    {%- for column in documented_columns('nhanes_patients') if column.name != 'patient_id' -%}
        , {{ column.name }}
    {%- endfor %}
from everything
