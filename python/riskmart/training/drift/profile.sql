-- One row a feature: all that a run keeps of how its training rows looked.
create or replace temp table drift_profile as
with pooled as (
    -- Quantiles of fewer rows would be single patients' values.
    select * replace (
        if(known >= 40, lower_quartile, null) as lower_quartile,
        if(known >= 40, median, null) as median,
        if(known >= 40, upper_quartile, null) as upper_quartile,
        if(known >= 40, edges, null) as edges
    )
    from drift_summary
    where data_release = ''
),

releases as (
    select
        feature,
        min(known_share) as least_known_share,
        min(nonzero_share) as least_nonzero_share,
        min(low) filter (known >= 40) as low,
        max(high) filter (known >= 40) as high
    from drift_summary
    group by feature
),

bins as (
    select
        feature,
        drift_bin(tally.level, tally.value, pooled.edges) as bin,
        sum(tally.n / pooled.known) as share
    from drift_tally as tally
    inner join pooled using (data_release, feature)
    where not tally.is_unseen
    group by all
),

listed as (
    select
        feature,
        list(struct_pack(bin, share) order by bin) as bins
    from bins
    group by feature
)

select
    pooled.* exclude (data_release, low, high),
    releases.* exclude (feature),
    listed.bins
from pooled
inner join releases using (feature)
left join listed using (feature)
order by feature;
