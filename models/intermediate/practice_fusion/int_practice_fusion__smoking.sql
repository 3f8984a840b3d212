-- One row a patient with a smoking record. The latest year decides, and within it the heaviest status.
with levels as (
    select * from {{ ref('practice_fusion_smoking_levels') }}
),

statuses as (
    select
        statuses.smoking_status_key,
        levels.*
    from {{ ref('stg_practice_fusion__smoking_statuses') }} as statuses
    inner join levels on {{ plain_words('statuses.description') }} = {{ plain_words('levels.description') }}
),

records as (
    select
        recorded.patient_id,
        {{ plausible_year('recorded.effective_year') }} as effective_year,
        statuses.*
    from {{ ref('stg_practice_fusion__patient_smoking_statuses') }} as recorded
    cross join {{ ref('practice_fusion_limits') }} as limits
    left join statuses on recorded.smoking_status_key = statuses.smoking_status_key
),

ranked as (
    select
        *,
        row_number() over (
            partition by patient_id
            order by is_smoker is null, effective_year desc nulls last, precedence desc
        ) as recency
    from records
),

histories as (
    select
        latest.patient_id,
        -- Whoever once smoked, and does not now, is a former smoker even if recorded as never having smoked.
        case
            when latest.is_smoker then latest.precedence
            else max(least(records.precedence, former.precedence)) filter (where records.precedence is not null)
        end as precedence,
        bool_or(
            records.is_smoker and latest.has_amount
            and records.effective_year < latest.effective_year and records.precedence > latest.precedence
        ) as has_fallen,
        count(*) - count(records.precedence) as unknown_records
    from ranked as latest
    inner join records on latest.patient_id = records.patient_id
    inner join levels as former on former.smoking_detail = 'former'
    where latest.recency = 1
    group by latest.patient_id, latest.is_smoker, latest.precedence
)

select
    histories.patient_id,
    levels.smoking_detail,
    levels.smoking_status,
    cast(levels.is_smoker as integer) as is_smoker,
    case when levels.is_smoker is not null then cast(coalesce(histories.has_fallen, false) as integer) end
        as has_cut_smoking,
    histories.unknown_records
from histories
left join levels on histories.precedence = levels.precedence
