-- One row an index date, a prescriber and a store, either of which may be unknown.
-- The large models run one after another, since side by side they cannot spill under a low memory limit.
-- depends_on: {{ ref('int_pharmacy__product_years') }}
select
    row_id,
    prescriber_id,
    store_id,
    cast(count(*) as integer) as fills
from {{ ref('int_pharmacy__history') }}
where prescriber_id is not null or store_id is not null
group by row_id, prescriber_id, store_id
