-- One row a task and a member of its cohort.
{% for label_model in built_label_models() %}
    select
        task,
        cast(patient_id as string) as patient_id,
        -- A plain cast would round 0.6 to a case. The contract's test stops on -1.
        case
            when cast(label as double) in (0, 1) then cast(label as integer)
            when label is not null then -1
        end as label,
        {{ optional_label_columns(ref(label_model)) }}
    from {{ ref(label_model) }}
    {{ 'union all' if not loop.last }}
{% endfor %}
