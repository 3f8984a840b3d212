-- One row a fault in the files that must stop the build.
with files as (
    select
        files.*,
        counts.* exclude (file)  -- noqa: RF02
    from {{ ref('stg_nhanes__files') }} as files
    left join {{ ref('int_nhanes__file_rows') }} as counts on files.file = counts.file
),

demo_files as (
    select * from files
    where component = 'DEMO'
),

-- An XPT file does not hold its number of rows, so a cut between two rows shows only against other files.
-- They are sorted by SEQN: in CDC's files, at most a handful of expected rows ever follow the last one.
cut_files as (
    select file_name from files
    where members_after_last_row * (people - orphans) / nullif(members_up_to_last_row, 0) > 25

    union

    select demo_files.file_name
    from demo_files
    inner join files on demo_files.cycle = files.cycle
    where files.rows_after_last_member > 25 and files.orphans < files.row_count
)

select format('NHANES {} has files but no {}.xpt, which lists its participants. Add it.', cycle, file) as problem
from demo_files
where file_name is null

union all

select
    format('{} is cut short: other files of its cycle go on past its last row. Download it again.', file_name)
        as problem
from cut_files

union all

select format('{} has several rows for one SEQN. Download it again.', file_name) as problem
from files
where people < row_count and component != 'RXQ_RX'

union all

select
    format('No SEQN in {} belongs to {}. Is it a renamed file of another cycle?', files.file_name, files.cycle)
        as problem
from files
inner join demo_files on files.cycle = demo_files.cycle
where files.orphans = files.row_count and demo_files.file_name is not null

union all

select distinct
    format('{} is not of {}: its SDDSRVYR differs. Restore its name.', demo_files.file_name, demo_files.cycle)
        as problem
from demo_files
inner join {{ ref('nhanes_cycles') }} as cycles on demo_files.cycle = cycles.cycle
inner join {{ ref('int_nhanes__participants') }} as people on demo_files.cycle = people.cycle
where people.raw_release_number != cycles.release_number

union all

select
    format(
        '{} has labels in place of codes in {}. Use the file as CDC publishes it.',
        files.file_name, min(coverage.variable)
    ) as problem
from {{ ref('int_nhanes__coverage') }} as coverage
inner join files on coverage.file = files.file
where coverage.texts > 0
group by files.file_name

union all

select distinct format('The unit of {} must be category exactly when its kind is.', variables.feature) as problem
from {{ ref('nhanes_variables') }} as variables
inner join {{ ref('int_documented_features') }} as described
    on variables.feature = described.feature and described.source = 'nhanes'
where (variables.kind = 'category') != (described.unit is not distinct from 'category')
