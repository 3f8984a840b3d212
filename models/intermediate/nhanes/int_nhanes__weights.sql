-- One row a participant: survey weights scaled so that all loaded cycles together stand for one population.
-- A cycle counts by its years. 1999-2002 rests on two censuses, so together it takes CDC's four-year weights.
-- https://wwwn.cdc.gov/nchs/nhanes/tutorials/weighting.aspx
with weights as (
    {% for subsample in ['interview', 'exam', 'fasting', 'diet'] %}
        select
            patient_id,
            cycle,
            '{{ subsample }}' as subsample,
            {{ subsample }}_weight as own_weight,
            raw_four_year_{{ subsample }}_weight as four_year_weight
        from {{ ref('int_nhanes__participants') }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

loaded as (
    select distinct
        subsample,
        cycle
    from weights
    where own_weight > 0
),

pooling as (
    select
        loaded.subsample,
        loaded.cycle,
        cycles.years,
        partner.cycle is not null as takes_four_year_weight,
        container.cycle is null as is_pooled,
        sum(case when container.cycle is null then cycles.years else 0 end)
            over (partition by loaded.subsample) as pooled_years
    from loaded
    inner join {{ ref('nhanes_cycles') }} as cycles on loaded.cycle = cycles.cycle
    left join loaded as partner
        on loaded.subsample = partner.subsample and cycles.four_year_partner = partner.cycle
    left join loaded as container
        on loaded.subsample = container.subsample and cycles.contained_in = container.cycle
),

scaled as (
    select
        weights.patient_id,
        weights.subsample,
        pooling.is_pooled,
        case
            when pooling.takes_four_year_weight then 4 * weights.four_year_weight
            else pooling.years * weights.own_weight
        end / pooling.pooled_years as weight
    from weights
    left join pooling on weights.subsample = pooling.subsample and weights.cycle = pooling.cycle
)

select
    patient_id,
    coalesce(max(weight) filter (where subsample = 'interview' and is_pooled), 0) as pooled_interview_weight,
    coalesce(max(weight) filter (where subsample = 'exam' and is_pooled), 0) as pooled_exam_weight,
    coalesce(max(weight) filter (where subsample = 'fasting' and is_pooled), 0) as pooled_fasting_weight,
    coalesce(max(weight) filter (where subsample = 'diet' and is_pooled), 0) as pooled_diet_weight,
    -- Also for a cycle that lies inside another, since a run may use it in the other's place.
    max(weight) filter (where subsample = 'exam') as scaled_exam_weight,
    max(weight) filter (where subsample = 'fasting') as scaled_fasting_weight
from scaled
group by patient_id
