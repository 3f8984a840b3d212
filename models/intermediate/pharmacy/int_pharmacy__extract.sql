-- One row: the last day that the extract covers.
with settings as (
    select * from {{ ref('stg_pharmacy__settings') }}
),

tally as (
    select * from {{ ref('int_pharmacy__fill_tally') }}
    where dispensed_on is not null
),

days as (
    select
        dispensed_on,
        lead(dispensed_on) over (order by dispensed_on) as next_day,
        1 - sum(sum(fills)) over (order by dispensed_on) / sum(sum(fills)) over () as share_of_fills_later
    from tally
    group by dispensed_on
),

-- A mistyped year would move the end, and with it turn every label into 0.
last_day as (
    select min(days.dispensed_on) as dispensed_on
    from days
    cross join settings
    where
        days.next_day is null
        or (
            days.next_day > days.dispensed_on + settings.stray_gap_days
            and days.share_of_fills_later < settings.stray_share
        )
),

test_patients as (
    select max(dispensed_on) as last_fill_on from tally
    where is_datathon_test_patient
)

select
    -- Each of the Datathon's dates stands for the week that it starts.
    coalesce(settings.extract_end, last_day.dispensed_on + case when settings.is_datathon then 6 else 0 end) as ends_on,
    settings.extract_end is not null as is_end_given,
    case
        when settings.is_datathon and test_patients.last_fill_on <= settings.datathon_test_observed_until
            then settings.datathon_test_observed_until
    end as test_patients_observed_until
from settings
cross join last_day
cross join test_patients
