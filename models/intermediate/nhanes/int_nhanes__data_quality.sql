-- One row a file, a variable where one applies, and what happened to its rows.
with files as (
    select
        files.*,
        counts.row_count,
        counts.orphans
    from {{ ref('stg_nhanes__files') }} as files
    left join {{ ref('int_nhanes__file_rows') }} as counts on files.file = counts.file
),

variables as (
    select distinct
        file,
        variable,
        answers,
        missing_codes,
        unknown_codes
    from {{ ref('int_nhanes__coverage') }}
    where file in (
        select files.file from files
        where files.file_name is not null
    )
)

select
    file as table_name,
    null as column_name,
    case when cycle is null then 'ignored' when file_name is null then 'missing' else 'read' end as outcome,
    case outcome
        when 'ignored' then 'the seeds do not name this file'
        when 'missing' then 'the file is absent, so its features are null'
        else 'rows in the file'
    end as reason,
    coalesce(row_count, 0) as row_count
from files

union all

select
    file,
    null as column_name,
    'orphaned' as outcome,
    'SEQN is not in the DEMO file' as reason,
    orphans
from files
where orphans > 0

union all

select
    file,
    variable as column_name,
    'missing' as outcome,
    'the variable is absent or empty, so its feature is null' as reason,
    0 as row_count
from variables
where answers = 0

union all

select
    file,
    variable as column_name,
    'blanked' as outcome,
    'refused, not known, or another missing-value code' as reason,
    missing_codes as row_count
from variables
where missing_codes > 0

union all

select
    file,
    variable as column_name,
    'blanked' as outcome,
    'a code that the seeds do not know' as reason,
    unknown_codes as row_count
from variables
where unknown_codes > 0

union all

select
    file,
    null as column_name,
    'dropped' as outcome,
    'a drug name that the drug seeds do not know' as reason,
    count(*) as row_count
from {{ ref('int_nhanes__drugs') }}
where ingredient is null
group by file
