-- One row a task and a member of its cohort. A null label marks someone to be scored.
with gaps as (
    select
        kaggle_set,
        {{ joined(sorted_list('table_name'), ', ') }} as table_names
    from {{ ref('int_practice_fusion__sets') }}
    where prevents_scoring
    group by kaggle_set
),

patients as (
    select
        mart.patient_id,
        mart.practice_id,
        mart.kaggle_set,
        mart.medication_count,
        case when mart.kaggle_set = 'training' then cast(staged.has_diabetes as integer) end as label
    from {{ ref('practice_fusion_patients') }} as mart
    inner join {{ ref('stg_practice_fusion__patients') }} as staged on mart.patient_id = staged.patient_id
),

cohorts as (
    -- Nearly everyone with no medication is a diabetic whose drugs Kaggle removed.
    select
        'practice_fusion_diabetes' as task,
        *
    from patients
    where medication_count > 0 or medication_count is null

    union all

    select
        'practice_fusion_diabetes_paper' as task,
        *
    from patients
    where label is not null
)

select
    cohorts.task,
    cohorts.patient_id,
    cast(null as date) as index_date,
    cohorts.label,
    cast(null as double) as weight,
    cast(null as double) as training_weight,
    cohorts.practice_id as fold_group,
    cohorts.kaggle_set as data_release,
    cast(null as string) as contained_in_release,
    'the ' || gaps.kaggle_set || ' set lacks ' || gaps.table_names as not_scored_because
from cohorts
left join gaps on cohorts.kaggle_set = gaps.kaggle_set
