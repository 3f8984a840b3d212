-- One row a column of a patient mart, the key aside, as its YAML describes it.
select *
from (
    values
    {% for source_name in var('sources') %}
        {% for column in documented_columns(source_name ~ '_patients') %}
            {% set meta = column.config.meta %}
            (
                '{{ source_name }}', '{{ column.name }}', {{ text_or_null(column.description) }},
                {{ text_or_null(meta.get('unit')) }}, {{ text_or_null(meta.get('origin')) }},
                {{ text_or_null(meta.get('topic')) }}, {{ 'true' if meta.get('lab') else 'false' }}
            ),
        {% endfor %}
    {% endfor %}
    (null, null, null, null, null, null, null)
)
where feature not in ('patient_id', 'index_date')
