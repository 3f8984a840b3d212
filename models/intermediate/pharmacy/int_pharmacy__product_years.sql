-- One row an index date, a product and a year of history.
select
    row_id,
    product_id,
    drug_id,
    years_back,
    cast(count(*) as integer) as fills,
    cast(count(case when is_in_last_half_year then 1 end) as integer) as half_year_fills
from {{ ref('int_pharmacy__history') }}
group by row_id, product_id, drug_id, years_back
