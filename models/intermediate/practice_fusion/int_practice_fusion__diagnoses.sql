-- One row a diagnosis with an ICD-9 code, and its score after Devireddy, Dunn and Sherman, section 3.5.
with codes as (
    select distinct
        written_code,
        stem,
        is_diabetes
    from {{ ref('int_practice_fusion__icd9_codes') }}
    where stem is not null
),

treated as (
    select distinct diagnosis_key from {{ ref('int_practice_fusion__medications') }}
    where is_counted
),

visits as (
    select
        links.diagnosis_key,
        count(distinct links.visit_key) as visit_count
    from {{ ref('stg_practice_fusion__visit_diagnoses') }} as links
    where links.visit_key in (select known.visit_key from {{ ref('stg_practice_fusion__visits') }} as known)
    group by links.diagnosis_key
),

dated as (
    select
        diagnoses.*,
        {{ plausible_year('diagnoses.stop_year') }} is null as is_current,
        coalesce({{ plausible_year('diagnoses.stop_year') }}, limits.extract_year)
        - {{ plausible_year('diagnoses.start_year') }} as years
    from {{ ref('stg_practice_fusion__diagnoses') }} as diagnoses
    cross join {{ ref('practice_fusion_limits') }} as limits
)

select
    dated.patient_id,
    dated.written_code,
    codes.stem,
    codes.is_diabetes,
    dated.is_current,
    coalesce(dated.is_acute, false) as is_acute,
    treated.diagnosis_key is not null as is_treated,
    coalesce(visits.visit_count, 0) as visit_count,
    case when dated.years >= 0 then dated.years end as duration_years,
    -- A decimal, so that sums do not depend on the order of the rows.
    cast(
        (1 + ln(greatest(coalesce(dated.years, 0), 0) + 1))
        * case when dated.is_acute then 2 else 1 end
        / case when dated.is_current then 1 else 2 end as decimal(9, 4)
    ) as score
from dated
inner join codes on dated.written_code = codes.written_code
left join treated on dated.diagnosis_key = treated.diagnosis_key
left join visits on dated.diagnosis_key = visits.diagnosis_key
