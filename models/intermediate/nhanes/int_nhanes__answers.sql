-- One row a member of a cycle and a feature: the answer given, the mean of repeated readings, or the answer that
-- a skipped question implies.
{{ config(materialized='view') }}

with members as (
    select
        seqn,
        cycle
    from {{ ref('stg_nhanes__rows') }}
    where component = 'DEMO'
),

given as not materialized (
    select
        answers.seqn,
        variables.cycle,
        variables.feature,
        variables.is_repeated,
        answers.number,
        answers.text
    from {{ ref('stg_nhanes__answers') }} as answers
    inner join {{ ref('stg_nhanes__variables') }} as variables on answers.variable_id = variables.variable_id
    semi join members on answers.seqn = members.seqn and variables.cycle = members.cycle
),

-- A skip implies an answer only in a cycle that has the question.
skips as (
    select distinct
        coverage.cycle,
        skips.feature,
        skips.gate_feature,
        skips.gate_value,
        skips.value
    from {{ ref('nhanes_skips') }} as skips
    inner join {{ ref('int_nhanes__coverage') }} as coverage on skips.feature = coverage.feature
    where coverage.answers > 0
),

implied as (
    select distinct
        given.seqn,
        skips.feature,
        skips.value
    from given
    inner join skips on given.cycle = skips.cycle and given.feature = skips.gate_feature
    where given.text = skips.gate_value or given.number = try_cast(skips.gate_value as double)
)

select
    seqn,
    feature,
    number,
    text
from given
where not is_repeated

union all

select
    seqn,
    feature,
    avg(number) as number,
    null as text
from given
where is_repeated
group by seqn, feature

union all

select
    implied.seqn,
    implied.feature,
    try_cast(implied.value as double) as number,
    case when try_cast(implied.value as double) is null then implied.value end as text
from implied
-- A refusal has a row, so it stays unknown.
anti join given on implied.seqn = given.seqn and implied.feature = given.feature
