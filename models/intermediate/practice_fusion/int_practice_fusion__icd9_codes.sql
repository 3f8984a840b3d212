-- One row a code as written and a family that it is in. What is not ICD-9 has one row, with no stem or family.
with written as (
    select distinct
        written_code,
        upper(replace(written_code, ' ', '')) as code
    from {{ ref('stg_practice_fusion__diagnoses') }}
),

-- Reads 401.9, 4019, 585. and v58.69, and also 38.9, where a spreadsheet has dropped the zero of 038.9.
stems as (
    select
        *,
        coalesce(
            nullif(regexp_extract(code, '^([0-9]{3}|V[0-9]{2}|E[089][0-9]{2})[.]?[0-9]{0,2}$', 1), ''),
            lpad(nullif(regexp_extract(code, '^([1-9][0-9]?)([.][0-9]{0,2})?$', 1), ''), 3, '0')
        ) as stem
    from written
),

codes as (
    select
        written_code,
        stem,
        stem is null and regexp_extract(code, '^([A-Z][0-9][0-9A-Z])[.]?[0-9A-Z]{0,4}$', 1) != '' as is_icd10,
        stem || '.' || substr(code, coalesce(nullif(instr(code, '.'), 0), length(stem)) + 1) as code
    from stems
),

matches as (
    select
        codes.*,
        families.family,
        families.first_code,
        families.topic = 'diabetes_diagnosis' as is_diabetes_family,
        coalesce(bool_or(families.topic = 'diabetes_diagnosis') over (partition by codes.written_code), false)
            as is_diabetes
    from codes
    left join {{ ref('practice_fusion_diagnosis_families') }} as families
        on codes.code >= families.first_code and substr(codes.code, 1, length(families.last_code)) <= families.last_code
)

select
    written_code,
    -- 357.2, diabetic neuropathy, must not count towards 357.
    case when is_diabetes then first_code when family is not null then stem end as stem,
    family,
    is_diabetes,
    is_icd10
from matches
where is_diabetes_family or not is_diabetes
