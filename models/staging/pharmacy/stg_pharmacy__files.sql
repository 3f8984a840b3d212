-- One row a file and declared column, with the kind of table that the file holds.
with reports as (
    {% for table in ['fills', 'patient_files', 'drugs', 'illnesses'] %}
        select
            '{{ table }}' as source_table,
            *
        from {{ source('pharmacy_reports', table) }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    case
        when source_table != 'patient_files' then source_table
        when bool_or(is_present and column_name in ('dispense_week', 'drug_id')) over (partition by source_file)
            then 'transactions'
        else 'patients'
    end as holds,
    source_file,
    column_name,
    is_present,
    rows_read,
    rows_skipped,
    unreadable_values
from reports
