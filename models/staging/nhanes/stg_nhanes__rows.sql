-- One row a row of a file: whose it is.
select
    files.file,
    files.cycle,
    files.component,
    cells.seqn
from {{ source('nhanes', 'cells') }} as cells
inner join {{ ref('stg_nhanes__files') }} as files on cells.file = files.file
where cells.variable = 'SEQN' and files.cycle is not null
