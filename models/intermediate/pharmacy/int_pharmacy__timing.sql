-- One row an index date with a fill before it: when those fills were. A gap lies between two days with a fill.
-- The large models run one after another, since side by side they cannot spill under a low memory limit.
-- depends_on: {{ ref('int_pharmacy__providers') }}
with fills as (
    select
        patient_id,
        dispensed_on,
        lag(dispensed_on) over (partition by patient_id order by dispensed_on) as previous_on
    from {{ ref('stg_pharmacy__fills') }}
),

gaps as (
    select
        patient_id,
        dispensed_on,
        {{ days_between('previous_on', 'dispensed_on') }} as gap_days
    from fills
    where previous_on is distinct from dispensed_on
),

totals as (
    select
        index_dates.row_id,
        index_dates.index_date,
        min(gaps.dispensed_on) as first_fill_on,
        max(gaps.dispensed_on) as last_fill_on,
        count(gaps.gap_days) as gap_count,
        max(gaps.gap_days) as longest_gap_days,
        sum(gaps.gap_days) as gap_sum,
        sum(gaps.gap_days * gaps.gap_days) as gap_square_sum
    from gaps
    inner join {{ ref('int_pharmacy__index_dates') }} as index_dates
        on gaps.patient_id = index_dates.patient_id and gaps.dispensed_on < index_dates.index_date
    group by index_dates.row_id, index_dates.index_date
)

select
    row_id,
    gap_count + 1 as fill_days,
    {{ days_between('last_fill_on', 'index_date') }} as days_since_last_fill,
    {{ days_between('first_fill_on', 'index_date') }} as tenure_days,
    gap_sum / gap_count as mean_gap_days,
    longest_gap_days,
    -- From whole-number sums, since stddev's last digits depend on the order of the rows.
    sqrt((gap_count * gap_square_sum - gap_sum * gap_sum) / nullif(gap_count * (gap_count - 1), 0)) as gap_sd_days
from totals
