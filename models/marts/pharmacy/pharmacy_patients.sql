-- One row a patient and an index date, from the fills strictly before that date.
with index_dates as (
    select * from {{ ref('int_pharmacy__index_dates') }}
),

drug_totals as (
    select
        row_id,
        drug_id,
        sum(fills) as fills,
        sum(case when years_back = 1 then fills end) as last_year_fills
    from {{ ref('int_pharmacy__product_years') }}
    group by row_id, drug_id
),

drugs as (
    select
        row_id,
        sum(fills) as fills,
        sum(last_year_fills) as last_year_fills,
        count(drug_id) as drugs,
        count(case when last_year_fills > 0 then drug_id end) as last_year_drugs
    from drug_totals
    group by row_id
),

providers as (
    select
        row_id,
        count(distinct prescriber_id) as prescribers,
        count(distinct store_id) as stores
    from {{ ref('int_pharmacy__providers') }}
    group by row_id
),

diabetes as (
    select
        index_dates.row_id,
        min(days.dispensed_on) as first_fill_on,
        max(days.dispensed_on) as last_fill_on
    from index_dates
    inner join {{ ref('int_pharmacy__diabetes_days') }} as days
        on index_dates.patient_id = days.patient_id and index_dates.index_date > days.dispensed_on
    group by index_dates.row_id
)

select
    index_dates.patient_id,
    index_dates.index_date,
    index_dates.birth_year,
    cast(index_dates.birth_year is not null as integer) as is_birth_year_known,
    cast(greatest(year(index_dates.index_date - 1), index_dates.birth_year) - index_dates.birth_year as integer)
        as age_years,
    case when index_dates.sex = 'female' then 1 else 0 end as is_female,
    case when index_dates.sex = 'male' then 1 else 0 end as is_male,
    index_dates.postcode,
    cast(diabetes.row_id is not null as integer) as has_prior_diabetes_drug,
    {{ days_between('diabetes.last_fill_on', 'index_dates.index_date') }} as days_since_last_diabetes_fill,
    {{ days_between('diabetes.first_fill_on', 'index_dates.index_date') }} as days_since_first_diabetes_fill,
    cast(coalesce(drugs.fills, 0) as integer) as fills,
    cast(coalesce(drugs.last_year_fills, 0) as integer) as fills_last_year,
    coalesce(drugs.drugs, 0) as distinct_drugs,
    coalesce(drugs.last_year_drugs, 0) as distinct_drugs_last_year,
    coalesce(providers.prescribers, 0) as distinct_prescribers,
    coalesce(providers.stores, 0) as distinct_stores,
    coalesce(timing.fill_days, 0) as fill_days,
    timing.days_since_last_fill,
    timing.tenure_days,
    timing.mean_gap_days,
    timing.longest_gap_days,
    timing.gap_sd_days
from index_dates
left join drugs on index_dates.row_id = drugs.row_id
left join providers on index_dates.row_id = providers.row_id
left join diabetes on index_dates.row_id = diabetes.row_id
left join {{ ref('int_pharmacy__timing') }} as timing on index_dates.row_id = timing.row_id
where drugs.row_id is not null or index_dates.is_own_date
