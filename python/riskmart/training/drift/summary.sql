-- One row a release and a feature: how many rows have it, and how its values are spread.
create or replace temp table drift_summary as
with running as (
    select
        *,
        sum(n) over (in_order rows unbounded preceding) / sum(n) over same as reached,
        n / sum(n) over same as share,
        lead(n) over in_order / sum(n) over same as next_share
    from drift_tally
    where value is not null
    window same as (partition by data_release, feature), in_order as (same order by value)
),

spread as (
    select
        data_release,
        feature,
        min(value) filter (reached >= 0.025) as low,
        min(value) filter (reached >= 0.25) as lower_quartile,
        min(value) filter (reached >= 0.5) as median,
        min(value) filter (reached >= 0.75) as upper_quartile,
        min(value) filter (reached >= 0.975) as high,
        -- The deciles, and a bin of its own for a value that a tenth of the rows have.
        list(value order by value) filter (
            share >= 0.1 or next_share >= 0.1
            or (reached < 1 and floor(10 * reached + 1e-9) > floor(10 * (reached - share) + 1e-9))
        ) as edges
    from running
    group by all
),

counts as (
    select
        data_release,
        feature,
        sum(n) filter (not is_unseen) as known,
        sum(n) filter (not is_unseen and value is distinct from 0) as nonzero,
        sum(n) filter (is_unseen) as unseen
    from drift_tally
    group by all
)

select
    sizes.data_release,
    features.*,
    sizes.rows::bigint as rows,
    coalesce(counts.known, 0)::bigint as known,
    coalesce(counts.known, 0) / sizes.rows as known_share,
    coalesce(counts.nonzero, 0) / sizes.rows as nonzero_share,
    coalesce(counts.unseen, 0) / sizes.rows as unseen_share,
    spread.* exclude (data_release, feature)
from drift_sizes as sizes
cross join drift_features as features
left join counts on sizes.data_release = counts.data_release and features.feature = counts.feature
left join spread on sizes.data_release = spread.data_release and features.feature = spread.feature;

-- A level's own name, or the number of edges below a value.
create or replace temp macro drift_bin(level, value, edges) as
coalesce(level, len(list_filter(edges, lambda edge: value > edge))::varchar);
