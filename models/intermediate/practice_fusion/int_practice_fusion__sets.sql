-- One row a set of patients (training or test) and a table, with whether the set has it.
with patients as (
    select * from {{ ref('stg_practice_fusion__patients') }}
),

files as (
    select * from {{ ref('stg_practice_fusion__files') }}
),

tables as (
    select distinct
        table_name,
        needed_to_score
    from files
),

sets as (
    select distinct kaggle_set from patients
),

-- Every real patient has rows in these. A file that reaches nobody in the set is as good as missing.
reached as (
    {% for table_name, model in [
        ('SyncTranscript', 'visits'), ('SyncDiagnosis', 'diagnoses'), ('SyncMedication', 'medications')
    ] %}
        select distinct
            '{{ table_name }}' as table_name,
            patients.kaggle_set
        from {{ ref('stg_practice_fusion__' ~ model) }} as records
        inner join patients on records.patient_id = patients.patient_id
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- The two look-up tables belong to no set, and serve both.
present as (
    select
        files.table_name,
        sets.kaggle_set
    from files
    inner join sets on coalesce(files.kaggle_set, sets.kaggle_set) = sets.kaggle_set
    where files.source_file is not null and files.needed_to_score != 'always'

    union

    select * from reached
)

select
    sets.kaggle_set,
    tables.table_name,
    present.table_name is not null as is_present,
    present.table_name is null and (
        tables.needed_to_score = 'always'
        or (tables.needed_to_score = 'if trained on' and trained_on.table_name is not null)
    ) as prevents_scoring
from sets
cross join tables
left join present on sets.kaggle_set = present.kaggle_set and tables.table_name = present.table_name
left join present as trained_on on tables.table_name = trained_on.table_name and trained_on.kaggle_set = 'training'
