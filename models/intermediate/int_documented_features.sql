-- One row a column of a patient mart, the key aside, as its YAML describes it.
with documented (source, feature, description, unit, origin, topic, is_lab) as (
    values {{ documented_feature_rows() }}
)

select * from documented
where feature not in ('patient_id', 'index_date')
