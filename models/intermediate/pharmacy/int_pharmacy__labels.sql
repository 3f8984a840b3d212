-- One row an index date: whether a diabetes drug was dispensed in the year from it.
with index_dates as (
    select index_dates.*
    from {{ ref('int_pharmacy__index_dates') }} as index_dates
    inner join {{ ref('pharmacy_patients') }} as patients
        on index_dates.patient_id = patients.patient_id and index_dates.index_date = patients.index_date
),

cases as (
    select distinct index_dates.row_id
    from index_dates
    inner join {{ ref('int_pharmacy__diabetes_days') }} as days
        on
            index_dates.patient_id = days.patient_id
            and days.dispensed_on between index_dates.index_date and index_dates.label_year_ends_on
)

select
    'pharmacy_diabetes' as task,
    index_dates.patient_id,
    index_dates.index_date,
    -- Cases in a year that was cut short are left out too, or they would stand without their non-cases.
    case
        when index_dates.observed_until >= index_dates.label_year_ends_on then cast(cases.row_id is not null as integer)
    end as label,
    cast(null as double) as weight,
    cast(null as double) as training_weight,
    index_dates.patient_id as fold_group,
    cast(null as string) as data_release,
    cast(null as string) as contained_in_release,
    case
        when not index_dates.is_own_date and index_dates.observed_until < index_dates.index_date - 1
            then 'observation ended before the index date'
    end as not_scored_because
from index_dates
left join cases on index_dates.row_id = cases.row_id
