-- One row a cycle and a measure: diabetes among adults, with a standard error by Taylor linearisation.
with people as (
    select * from {{ ref('int_nhanes__participants') }}
),

tested as (
    select
        people.cycle,
        people.stratum,
        people.psu,
        people.fasting_weight as weight,
        unnest(['total', 'diagnosed', 'undiagnosed']) as measure,
        unnest([adults.has_diabetes, adults.is_diagnosed, adults.has_diabetes and not adults.is_diagnosed])
            as is_case
    from {{ ref('int_nhanes__diagnoses') }} as adults
    inner join people on adults.patient_id = people.patient_id
    where adults.has_diabetes is not null
),

estimates as (
    select
        cycle,
        measure,
        count(*) as n,
        sum(weight) as population,
        sum(weight * cast(is_case as integer)) / sum(weight) as prevalence
    from tested
    group by cycle, measure
),

-- A sampling unit with nobody tested still belongs to the design.
units as (
    select distinct
        cycle,
        stratum,
        psu
    from people
),

unit_residuals as (
    select
        estimates.cycle,
        estimates.measure,
        units.stratum,
        units.psu,
        coalesce(
            sum(tested.weight * (cast(tested.is_case as integer) - estimates.prevalence) / estimates.population), 0
        ) as residual
    from estimates
    inner join units on estimates.cycle = units.cycle
    left join tested
        on
            units.cycle = tested.cycle and units.stratum = tested.stratum and units.psu = tested.psu
            and estimates.measure = tested.measure
    group by all
),

stratum_variances as (
    select
        cycle,
        measure,
        count(*) * var_samp(residual) as variance
    from unit_residuals
    group by cycle, measure, stratum
)

select
    estimates.cycle,
    estimates.measure,
    estimates.n,
    estimates.prevalence,
    -- A stratum with one unit has no variance to estimate, and leaving it out would understate the error.
    case when count(strata.variance) = count(*) then sqrt(sum(strata.variance)) end as standard_error
from estimates
inner join stratum_variances as strata on estimates.cycle = strata.cycle and estimates.measure = strata.measure
group by estimates.cycle, estimates.measure, estimates.n, estimates.prevalence
