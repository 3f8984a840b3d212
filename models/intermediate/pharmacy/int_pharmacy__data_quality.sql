-- One row a file or table, a column where one applies, and what happened to its rows.
with files as (
    select * from {{ ref('stg_pharmacy__files') }}
),

patients as (
    select * from {{ ref('stg_pharmacy__patients') }}
),

fills as (
    select
        tally.*,
        tally.dispensed_on > extracts.ends_on as is_after_end
    from {{ ref('int_pharmacy__fill_tally') }} as tally
    cross join {{ ref('int_pharmacy__extract') }} as extracts
),

kept_rows as (
    select
        index_dates.patient_id,
        index_dates.birth_year,
        labels.label,
        labels.task is not null as is_kept
    from {{ ref('int_pharmacy__index_dates') }} as index_dates
    left join {{ ref('int_pharmacy__labels') }} as labels
        on index_dates.patient_id = labels.patient_id and index_dates.index_date = labels.index_date
),

levels as (
    select
        substring(feature, 1, instr(feature, ':') - 1) as family,
        count(*) as spellings
    from {{ ref('int_pharmacy__features') }}
    group by family, translate(lower(feature), concat(' -_.,;/()[]+*&"', chr(39)), '')
),

-- noqa: disable=LT09
findings (table_name, column_name, outcome, reason, row_count) as (
    select source_file, null, 'read', 'rows in the file', max(rows_read)
    from files
    group by source_file

    union all

    select source_file, null, 'dropped', 'an empty row, or a repeat of the header', max(rows_skipped)
    from files
    group by source_file

    union all

    select source_file, column_name, 'blanked', 'the value cannot be read', unreadable_values
    from files

    union all

    select source_file, 'patient_id', 'dropped', 'the value is missing', count(*)
    from patients
    where patient_id is null
    group by source_file

    union all

    select 'patients', 'birth_year', 'blanked', 'a code for unknown, or in the future', count(distinct patient_id)
    from kept_rows
    where
        birth_year is null
        and patient_id in (
            select patients.patient_id from patients
            where patients.birth_year is not null
        )

    union all

    select 'fills', 'patient_id', 'orphaned', 'the patient is not in the patients file', sum(fills)
    from fills
    where not is_patient_known

    union all

    select 'fills', 'dispensed_on', 'dropped', 'the value is missing', sum(fills)
    from fills
    where is_patient_known and dispensed_on is null

    union all

    select 'fills', 'dispensed_on', 'kept', 'dated after the end of the extract, which it does not move', sum(fills)
    from fills
    where is_patient_known and is_after_end

    union all

    select 'fills', 'drug', 'missing', 'the value is missing, so it counts as a fill of no drug', sum(fills)
    from fills
    where is_patient_known and dispensed_on is not null and not has_drug

    union all

    select 'fills', 'drug', 'kept', 'distinct drugs with no look-up, ATC code or known name', count(distinct drug)
    from {{ ref('int_pharmacy__products') }}
    where
        atc_code is null
        and product_id not in (select known.product_id from {{ ref('int_pharmacy__product_groups') }} as known)

    union all

    select 'fills', family, 'kept', 'distinct levels that differ only in case or punctuation', sum(spellings)
    from levels
    where spellings > 1 and family in ('drug', 'illness', 'prescriber', 'store')
    group by family

    union all

    select 'patients', 'index_date', 'dropped', 'no fill before a date that is not the patient''s own', count(*)
    from kept_rows
    where not is_kept

    union all

    select 'patients', 'index_date', 'kept', 'not observed through the label year, so unlabelled', count(*)
    from kept_rows
    where is_kept and label is null
)

select * from findings
where row_count > 0 or outcome = 'read'
