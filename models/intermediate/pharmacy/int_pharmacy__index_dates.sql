-- One row a patient and a candidate index date. `row_id` stands for the two in the large joins.
with patients as (
    select
        patients.patient_id,
        patients.sex,
        patients.postcode,
        case when patients.birth_year > settings.unknown_birth_year then patients.birth_year end as birth_year,
        patients.index_date is not null as is_own_date,
        coalesce(patients.index_date, settings.index_date) as given_date,
        extracts.ends_on + 1 as scoring_date,
        case
            -- A date such as 9999-12-31 says "still enrolled", not that those fills are in the extract.
            when patients.observed_until > extracts.ends_on + case when extracts.is_end_given then 0 else 365 end
                then extracts.ends_on
            when patients.observed_until is not null then patients.observed_until
            when patients.patient_number > settings.datathon_last_training_patient
                then least(extracts.test_patients_observed_until, extracts.ends_on)
            else extracts.ends_on
        end as observed_until
    from {{ ref('stg_pharmacy__patients') }} as patients
    cross join {{ ref('stg_pharmacy__settings') }} as settings
    cross join {{ ref('int_pharmacy__extract') }} as extracts
    where patients.patient_id is not null
),

dated as (
    select
        *,
        coalesce(given_date, scoring_date) as index_date
    from patients

    union all

    select
        *,
        cast(scoring_date - interval '1' year as date) as index_date
    from patients
    where given_date is null
)

select
    cast(row_number() over (order by patient_id, index_date) as integer) as row_id,
    patient_id,
    index_date,
    cast(index_date - interval '6' month as date) as half_year_before,
    cast(index_date + interval '1' year as date) - 1 as label_year_ends_on,
    observed_until,
    is_own_date,
    case when birth_year <= year(index_date) then birth_year end as birth_year,
    sex,
    postcode
from dated
where index_date is not null
