-- One row a release and a feature: how it differs from the profile, and whether that stops the release being scored.
-- docs/drift.md explains each limit.
create or replace temp table drift_findings as
with limits as (
    select
        20 as least_rows,
        0.1 as gone_below,
        0.2 as lacked_below,
        1.25 as most_ratio_spread,
        0.2 as more_missing,
        0.05 as more_unseen,
        0.25 as shifted_above,
        0.01 as most_gone_alone,
        0.05 as most_gone_together,
        0.0001 as most_misread
),

observed_bins as (
    select
        data_release,
        feature,
        drift_bin(tally.level, tally.value, trained.edges) as bin,
        sum(tally.n) as n
    from drift_tally as tally
    inner join drift_profile as trained using (feature)
    where not tally.is_unseen
    group by all
),

trained_bins as (
    select
        sizes.data_release,
        trained.feature,
        unnest(trained.bins, recursive := true)
    from drift_profile as trained
    cross join drift_sizes as sizes
),

bin_shares as (
    select
        data_release,
        feature,
        -- An empty bin counts as half a row of the smaller group.
        0.5 / least(observed.known, trained.known) as least_share,
        greatest(observed_bins.n / observed.known, least_share) as observed_share,
        greatest(trained_bins.share, least_share) as trained_share,
        1 / observed.known + 1 / trained.known as noise
    from observed_bins
    full join trained_bins using (data_release, feature, bin)
    inner join drift_summary as observed using (data_release, feature)
    inner join drift_profile as trained using (feature)
    where observed.known > 0 and trained.known > 0 and bin is not null
),

stability as (
    select
        data_release,
        feature,
        sum((observed_share - trained_share) * ln(observed_share / trained_share)) as psi,
        sum(noise) as psi_by_chance
    from bin_shares
    group by all
),

-- A model that gives no importances has each column and each family of codes count alike.
importances as (
    select
        trained.feature,
        case
            when (select count(importance) from drift_importance) > 0 then sum(given.importance)
            when trained.kind not in ('code', 'score') then 1 / count_if(trained.kind != 'code') over ()
        end as importance
    from drift_profile as trained
    left join drift_profile as members on trained.feature = members.family
    left join drift_importance as given on coalesce(members.feature, trained.feature) = given.feature
    group by trained.feature, trained.kind
),

signs as (
    select
        observed.*,
        trained as trained_on,
        importances.importance,
        stability.psi,
        stability.psi_by_chance,
        limits.*,
        -- One code may go out of use, so codes are judged by family.
        observed.kind in ('number', 'category', 'family') as can_go,
        can_go and observed.rows * trained.known_share >= least_rows
        and observed.known_share <= gone_below * trained.known_share as is_blank,
        can_go and observed.rows * trained.nonzero_share >= least_rows
        and observed.nonzero_share <= gone_below * trained.nonzero_share as is_zero,
        -- Counts of days grow with the calendar, and the marts make them from dates.
        observed.kind = 'number' and observed.known >= least_rows and not is_zero
        and catalog.unit is distinct from 'days' and trained.lower_quartile < trained.upper_quartile as has_scale,
        [
            observed.lower_quartile / trained.lower_quartile,
            observed.median / trained.median,
            observed.upper_quartile / trained.upper_quartile
        ] as ratios
    from drift_summary as observed
    inner join drift_profile as trained using (feature)
    inner join importances using (feature)
    left join stability using (data_release, feature)
    left join drift_units as catalog using (feature)
    cross join limits
),

judged as (
    select
        *,
        case
            when is_blank and trained_on.least_known_share > lacked_below * trained_on.known_share then 'gone'
            when is_zero and trained_on.least_nonzero_share > lacked_below * trained_on.nonzero_share then 'gone'
            when
                has_scale and median not between trained_on.low and trained_on.high
                and list_min(ratios) > 0 and list_max(ratios) < most_ratio_spread * list_min(ratios)
                then 'other units'
            when has_scale and (low > trained_on.high or high < trained_on.low) then 'out of range'
            when is_blank or is_zero then 'gone in training too'
            when unseen_share > trained_on.unseen_share + more_unseen then 'unseen levels'
            when known_share < trained_on.known_share - more_missing then 'more missing'
            when psi > shifted_above + 2 * psi_by_chance then 'shifted'
            else 'stable'
        end as status
    from signs
),

causes as (
    select
        *,
        coalesce(
            case
                when status = 'gone' and importance > 0
                    then
                        max(importance) over alike >= most_gone_alone
                        or sum(importance) over alike >= most_gone_together
                when status in ('other units', 'out of range') and importance > 0
                    then sum(importance) over alike >= most_misread
            end,
            false
        ) as causes_refusal
    from judged
    window alike as (partition by data_release, status)
)

select
    data_release,
    feature,
    kind,
    status,
    importance,
    causes_refusal,
    rows,
    psi,
    -- Nobody can tell a missing code from one that the patient does not have.
    if(kind in ('number', 'category'), 1 - known_share - unseen_share, null) as missing_share,
    if(kind in ('number', 'category'), 1 - trained_on.known_share - trained_on.unseen_share, null)
        as training_missing_share,
    if(kind in ('category', 'family'), unseen_share, null) as unseen_share,
    if(kind in ('category', 'family'), trained_on.unseen_share, null) as training_unseen_share,
    if(kind in ('code', 'family'), nonzero_share, null) as held_share,
    if(kind in ('code', 'family'), trained_on.nonzero_share, null) as training_held_share,
    if(kind in ('number', 'score') and known >= least_rows, median, null) as median,
    if(kind in ('number', 'score'), trained_on.median, null) as training_median
from causes;
