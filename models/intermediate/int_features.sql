-- One row a feature of a source. What a column's YAML says comes first, then what its source's seeds say.
with from_seeds as (
    {% for source_name in built_sources() %}
        select
            '{{ source_name }}' as source,
            feature,
            mart,
            description,
            unit,
            origin,
            topic,
            is_lab
        from {{ ref('int_' ~ source_name ~ '__features') }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    coalesce(documented.source, from_seeds.source) as source,
    coalesce(documented.feature, from_seeds.feature) as feature,
    coalesce(from_seeds.mart, 'patients') as mart,
    coalesce(documented.description, from_seeds.description) as description,
    coalesce(documented.unit, from_seeds.unit) as unit,
    coalesce(documented.origin, from_seeds.origin) as origin,
    coalesce(documented.topic, from_seeds.topic) as topic,
    coalesce(documented.is_lab or from_seeds.is_lab, false) as is_lab
from {{ ref('int_documented_features') }} as documented
full join from_seeds on documented.source = from_seeds.source and documented.feature = from_seeds.feature
