-- One row a source: how many patients it has, and whether they are synthetic.
{% for source_name in built_sources() %}
    {{ require_marts(source_name) }}
    select
        '{{ source_name }}' as source,
        count(distinct patient_id) as patients,
        {{ is_synthetic(source_name) }} as is_synthetic
    from {{ ref(source_name ~ '_patients') }}
    {{ 'union all' if not loop.last }}
{% endfor %}
