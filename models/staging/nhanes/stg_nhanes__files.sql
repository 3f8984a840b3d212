-- One row a file that a loaded cycle should have, or that was found and not used.
with found as (
    select
        file,
        file_name
    from {{ source('nhanes', 'files') }}
),

published as (
    select
        cycles.cycle,
        cycles.letter,
        files.component,
        concat(cycles.file_prefix, files.file_stem, cycles.file_suffix) as file
    from {{ ref('nhanes_files') }} as files
    inner join {{ ref('nhanes_cycles') }} as cycles on contains(files.cycles, cycles.letter)
)

select
    coalesce(published.file, found.file) as file,
    found.file_name,
    published.cycle,
    published.letter,
    published.component
from published
full join found on published.file = found.file
qualify count(found.file) over (partition by published.cycle) > 0
