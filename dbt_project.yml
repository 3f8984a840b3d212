name: riskmart
version: 0.1.0
profile: riskmart
require-dbt-version: [">=1.11.0", "<1.12.0"]

test-paths: [tests/sql]
clean-targets: [target, logs]

flags:
  # This is health data.
  send_anonymous_usage_stats: false

vars:
  # Each source has the marts <source>_patients and <source>_codes, and the models
  # int_<source>__features and int_<source>__data_quality.
  sources:
    - nhanes
    - practice_fusion
    - pharmacy
  # Spark builds the others. Their folders are switched off below.
  duckdb_only_sources: [nhanes]
  # The models that marts.labels stacks.
  label_models:
    - int_nhanes__labels
    - int_practice_fusion__labels
    - int_pharmacy__labels

on-run-start:
  - "{{ attach_spark_inputs() }}"

on-run-end:
  - "{{ publish(results) }}"

models:
  riskmart:
    +materialized: table
    staging:
      +schema: staging
      nhanes: &duckdb_only
        +enabled: "{{ target.type == 'duckdb' }}"
    intermediate:
      +schema: intermediate
      nhanes: *duckdb_only
    marts:
      +schema: marts
      nhanes: *duckdb_only

# They test the SQL and not the data, and their rows are written in DuckDB's dialect.
unit_tests:
  riskmart: *duckdb_only

seeds:
  riskmart:
    +schema: seeds
    # So that a seed can gain a column.
    +full_refresh: true
    # dbt remembers where each seed lies. This makes it look again when the project moves, or another is used.
    +meta: {project_folder: "{{ env_var('RISKMART_PROJECT', '') or env_var('PWD', '') }}"}
    nhanes: *duckdb_only
