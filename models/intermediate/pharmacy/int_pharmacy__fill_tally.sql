-- One row a day and kind of fill, with how many there are. Fills that no feature uses are here too.
with patients as (
    select distinct
        patients.patient_id,
        patients.patient_number > settings.datathon_last_training_patient as is_datathon_test_patient
    from {{ ref('stg_pharmacy__patients') }} as patients
    cross join {{ ref('stg_pharmacy__settings') }} as settings
)

select
    fills.dispensed_on,
    fills.drug is not null as has_drug,
    patients.patient_id is not null as is_patient_known,
    patients.is_datathon_test_patient,
    count(*) as fills
from {{ ref('stg_pharmacy__fills') }} as fills
left join patients on fills.patient_id = patients.patient_id
group by all
