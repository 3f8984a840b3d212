-- One row a feature and the variable that gives it in a file of a loaded cycle.
with listed as (
    select
        *,
        unnest(string_split(upper(variables), ' ')) as variable
    from {{ ref('nhanes_variables') }}
)

select
    cast(row_number() over (order by files.file, listed.variable, listed.feature) as integer) as variable_id,
    files.cycle,
    files.file,
    listed.variable,
    listed.feature,
    listed.kind,
    contains(listed.variables, ' ') as is_repeated,
    cast(string_split(listed.missing_codes, ' ') as double[]) as missing_codes,
    listed.recode,
    coalesce(listed.multiplier, 1) as multiplier,
    coalesce(listed.addend, 0) as addend
from listed
inner join {{ ref('stg_nhanes__files') }} as files
    on listed.component = files.component and contains(listed.cycles, files.letter)
