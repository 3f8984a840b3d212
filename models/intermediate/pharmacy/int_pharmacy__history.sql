-- One row an index date and a fill before it. Every count of fills is made from here.
{{ config(materialized='view') }}

{% set digits %}year(DAY) * 10000 + month(DAY) * 100 + day(DAY){% endset %}

with fills as (
    select
        fills.*,
        products.product_id,
        products.drug_id,
        {{ digits | replace('DAY', 'fills.dispensed_on') }} as yyyymmdd
    from {{ ref('stg_pharmacy__fills') }} as fills
    inner join {{ ref('int_pharmacy__products') }} as products
        on fills.drug is not distinct from products.drug and fills.atc_code is not distinct from products.fill_atc_code
),

index_dates as (
    select
        *,
        {{ digits | replace('DAY', 'index_date') }} as yyyymmdd
    from {{ ref('int_pharmacy__index_dates') }}
)

select
    index_dates.row_id,
    fills.product_id,
    fills.drug_id,
    fills.prescriber_id,
    fills.store_id,
    -- 1 from the same day a year before the index date, 2 for the year before that, and so on.
    cast(ceil((index_dates.yyyymmdd - fills.yyyymmdd) / 10000) as integer) as years_back,
    fills.dispensed_on >= index_dates.half_year_before as is_in_last_half_year
from fills
inner join index_dates on fills.patient_id = index_dates.patient_id and fills.dispensed_on < index_dates.index_date
