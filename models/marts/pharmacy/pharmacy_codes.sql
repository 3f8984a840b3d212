-- One row a patient, an index date and a drug, illness, drug class, prescriber or store of the fills before it.
-- The large models run one after another, since side by side they cannot spill under a low memory limit.
-- depends_on: {{ ref('pharmacy_patients') }}
-- The two large inputs are not named in CTEs, since DuckDB would copy one that is read several times.
with memberships as (
    select * from {{ ref('int_pharmacy__product_groups') }}
),

drugs as (
    select distinct
        drug_id,
        drug
    from {{ ref('int_pharmacy__products') }}
),

drug_groups as (
    select distinct
        group_id,
        kind,
        name
    from memberships
),

drug_years as (
    select
        row_id,
        drug_id,
        years_back,
        sum(fills) as fills,
        sum(half_year_fills) as half_year_fills
    from {{ ref('int_pharmacy__product_years') }}
    group by row_id, drug_id, years_back
),

drug_totals as (
    select
        row_id,
        drug_id,
        sum(fills) as fills
    from {{ ref('int_pharmacy__product_years') }}
    group by row_id, drug_id
),

group_totals as (
    select
        product_years.row_id,
        memberships.group_id,
        sum(product_years.fills) as fills,
        sum(case when product_years.years_back = 1 then product_years.fills end) as last_year_fills
    from {{ ref('int_pharmacy__product_years') }} as product_years
    inner join memberships on product_years.product_id = memberships.product_id
    group by product_years.row_id, memberships.group_id
),

store_totals as (
    select
        row_id,
        store_id,
        sum(fills) as fills
    from {{ ref('int_pharmacy__providers') }}
    where store_id is not null
    group by row_id, store_id
),

-- noqa: disable=LT09
cells (row_id, feature, value) as (
    select totals.row_id, 'drug:' || drugs.drug, ln(1 + totals.fills)
    from drug_totals as totals
    inner join drugs on totals.drug_id = drugs.drug_id

    union all

    select
        years.row_id,
        case when years.years_back = 1 then 'drug_last_year' else 'drug_year_' || years.years_back end
        || ':' || drugs.drug,
        ln(1 + years.fills)
    from drug_years as years
    inner join drugs on years.drug_id = drugs.drug_id

    union all

    select years.row_id, 'drug_last_half_year:' || drugs.drug, ln(1 + years.half_year_fills)
    from drug_years as years
    inner join drugs on years.drug_id = drugs.drug_id
    where years.half_year_fills > 0

    union all

    select totals.row_id, drug_groups.kind || ':' || drug_groups.name, ln(1 + totals.fills)
    from group_totals as totals
    inner join drug_groups on totals.group_id = drug_groups.group_id

    union all

    select totals.row_id, 'illness_last_year:' || drug_groups.name, ln(1 + totals.last_year_fills)
    from group_totals as totals
    inner join drug_groups on totals.group_id = drug_groups.group_id
    where drug_groups.kind = 'illness' and totals.last_year_fills > 0

    union all

    select row_id, 'prescriber:' || prescriber_id, 1
    from {{ ref('int_pharmacy__providers') }}
    where prescriber_id is not null
    group by row_id, prescriber_id

    union all

    select row_id, 'store:' || store_id, fills / sum(fills) over (partition by row_id)
    from store_totals
)

select
    index_dates.patient_id,
    index_dates.index_date,
    cells.feature,
    cast(cells.value as double) as value
from cells
inner join {{ ref('int_pharmacy__index_dates') }} as index_dates on cells.row_id = index_dates.row_id
