-- One row a file and a declared column. A table with no file has one row, with a null file.
{% for table in declared_tables(['practice_fusion']) %}
    select
        '{{ table.name }}' as table_name,
        '{{ table.config.meta.get("needed_to_score", "never") }}' as needed_to_score,
        {{ kaggle_set('report.source_file') }} as kaggle_set,
        report.*
    from (select 1 as one) as always_a_row
    left join {{ reading_report(table) }} as report on always_a_row.one = 1
    {{ 'union all' if not loop.last }}
{% endfor %}
