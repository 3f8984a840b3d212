-- One row a table, a column where one applies, and what happened to its rows.
{% for source_name in built_sources() %}
    select
        '{{ source_name }}' as source,
        table_name,
        cast(column_name as string) as column_name,
        outcome,
        reason,
        cast(row_count as bigint) as row_count
    from {{ ref('int_' ~ source_name ~ '__data_quality') }}
    {{ 'union all' if not loop.last }}
{% endfor %}
