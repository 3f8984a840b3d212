-- One row a subgroup that results are reported for.
select
    source,
    subgroup,
    condition
from {{ ref('subgroup_definitions') }}
