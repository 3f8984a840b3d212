-- One row a feature of a source, with the tasks that it would leak into.
with bars as (
    select * from {{ ref('feature_rulings') }}
    where ruling = 'barred'
)

select
    features.source,
    features.feature,
    features.mart,
    features.description,
    features.unit,
    features.origin,
    features.topic,
    features.is_lab,
    {{ sorted_list('bars.task') }} as leaks_into,
    nullif({{ joined(sorted_list('bars.reason'), ' ') }}, '') as leak_reason
from {{ ref('int_features') }} as features
left join bars on features.source = bars.source and features.feature = bars.feature
group by all
