-- One row a file that has rows: how its people match those of its cycle's DEMO file.
with file_rows as (
    select * from {{ ref('stg_nhanes__rows') }}
),

members as (
    select
        cycle,
        seqn
    from file_rows
    where component = 'DEMO'
    group by all
),

last_members as (
    select
        cycle,
        max(seqn) as seqn
    from members
    group by cycle
),

files as (
    select
        file_rows.file,
        file_rows.cycle,
        count(*) as row_count,
        count(distinct file_rows.seqn) as people,
        count(*) - count(members.seqn) as orphans,
        count(*) filter (where file_rows.seqn > last_members.seqn) as rows_after_last_member,
        max(file_rows.seqn) as last_seqn
    from file_rows
    left join members on file_rows.cycle = members.cycle and file_rows.seqn = members.seqn
    left join last_members on file_rows.cycle = last_members.cycle
    group by all
)

select
    files.file,
    files.row_count,
    files.people,
    files.orphans,
    files.rows_after_last_member,
    count(*) filter (where members.seqn <= files.last_seqn) as members_up_to_last_row,
    count(*) filter (where members.seqn > files.last_seqn) as members_after_last_row
from files
left join members on files.cycle = members.cycle
group by all
