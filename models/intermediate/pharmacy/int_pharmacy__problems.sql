-- One row a fault in the files that must stop the build.
with files as (
    select * from {{ ref('stg_pharmacy__files') }}
),

patients as (
    select * from {{ ref('stg_pharmacy__patients') }}
    where patient_id is not null
),

tables_found as (
    select
        min(case when holds = 'patients' then source_file end) as patients_file,
        min(case when holds in ('fills', 'transactions') then source_file end) as fills_file,
        min(case when holds = 'transactions' then source_file end) as transactions_file,
        min(case when holds in ('drugs', 'illnesses') then source_file end) as look_up_file
    from files
),

-- A patient may have several rows only to give several index dates.
repeated_patients as (
    select
        patient_id,
        min(source_file) as first_file,
        max(source_file) as last_file
    from patients
    group by patient_id
    having
        count(*) > 1
        and (
            count(distinct index_date) < count(*)
            {% for column in ['birth_year', 'sex', 'postcode'] %}
                or min({{ column }}) != max({{ column }})
            {% endfor %}
        )
)

select
    concat(
        'pharmacy/', first_file, ' has patient ', patient_id,
        case when first_file = last_file then ' more than once' else concat(', and so has ', last_file) end,
        '. Keep one row a patient, or one for each index_date.'
    ) as problem
from repeated_patients

union all

select
    concat(
        'pharmacy/', source_file, ' looks like the Datathon''s transactions, but has no column ', column_name,
        '. Add or rename it.'
    ) as problem
from files
where holds = 'transactions' and column_name in ('dispense_week', 'drug_id') and not is_present

union all

select
    case
        when fills_file is null then concat('pharmacy/ has ', patients_file, ' but no fills. Add fills.csv.')
        else concat('pharmacy/ has ', fills_file, ' but no patients. Add patients.csv, with a column patient_id.')
    end as problem
from tables_found
where (fills_file is null) != (patients_file is null)

union all

select
    concat(
        'pharmacy/', transactions_file, ' gives drugs by number, so nothing says which are for diabetes. ',
        'Add ChronicIllness_LookUp.txt or Drug_LookUp.txt.'
    ) as problem
from tables_found
where transactions_file is not null and look_up_file is null

union all

select
    concat('No patient_id of pharmacy/', fills_file, ' is in ', patients_file, '. Write the ids alike in both.')
        as problem
from tables_found
where
    patients_file is not null
    and (select not bool_or(tally.is_patient_known) from {{ ref('int_pharmacy__fill_tally') }} as tally)
