{# The optional columns of marts.labels, for a select from one label model. Those that it lacks are null. #}
{% macro optional_label_columns(relation) -%}
    {%- set types = {
        'index_date': 'date', 'weight': 'double', 'training_weight': 'double', 'fold_group': 'string',
        'data_release': 'string', 'contained_in_release': 'string', 'not_scored_because': 'string'
    } -%}
    {%- set given = adapter.get_columns_in_relation(relation) | map(attribute='name') | map('lower') | list
        if execute else [] -%}
    {#- A misspelt weight or fold group would be left out in silence. -#}
    {%- for name in given if name not in types and name not in ('task', 'patient_id', 'label') -%}
        {{ exceptions.raise_compiler_error(
            'riskmart: The label model ' ~ relation.identifier ~ ' has the column ' ~ name
            ~ '. It needs task, patient_id and label, and may have ' ~ types | join(', ') ~ '.'
        ) }}
    {%- endfor -%}
    {%- for name, type in types.items() -%}
        {%- set source = 'weight' if name == 'training_weight' and name not in given else name -%}
        cast({{ source if source in given else 'null' }} as {{ type }}) as {{ name }}{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}
