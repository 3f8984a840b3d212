-- One row an answer or a reading that the seeds name, recoded. A blank has no row.
with cells as (
    select
        file,
        seqn,
        variable,
        text,
        -- pandas reads SAS's zero as 5.4e-79, and copies made with it keep that.
        case when abs(number) < 1e-70 then 0 else coalesce(number, try_cast(text as double)) end as code
    from {{ source('nhanes', 'cells') }}
),

judged as (
    select
        cells.seqn,
        cells.code,
        cells.text,
        variables.variable_id,
        variables.kind,
        recodes.value as recoded,
        cells.code * variables.multiplier + variables.addend as converted,
        case
            when list_contains(variables.missing_codes, cells.code) then 'missing code'
            when variables.kind = 'drug' then null
            when cells.code is null then 'text'
            when variables.kind != 'number' and variables.recode is not null and recodes.code is null
                then 'unknown code'
        end as blanked_as
    from cells
    inner join {{ ref('stg_nhanes__variables') }} as variables
        on cells.file = variables.file and cells.variable = variables.variable
    left join {{ ref('nhanes_recodes') }} as recodes
        on variables.recode = recodes.recode and cells.code = recodes.code
)

select
    seqn,
    variable_id,
    blanked_as,
    case
        when blanked_as is not null or kind in ('category', 'drug') then null
        when recoded is not null then cast(recoded as double)
        when kind = 'flag' then sign(code)
        else converted
    end as number,
    case
        when blanked_as is not null then null
        when kind = 'category' then recoded
        when kind = 'drug' then text
    end as text
from judged
