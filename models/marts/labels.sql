-- One row a task and a member of its cohort.
{% for label_model in var('label_models') %}
    select
        task,
        patient_id,
        index_date,
        label,
        weight,
        training_weight,
        fold_group,
        data_release,
        contained_in_release,
        not_scored_because
    from {{ ref(label_model) }}
    {{ 'union all' if not loop.last }}
{% endfor %}
