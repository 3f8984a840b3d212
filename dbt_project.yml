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
  # The models that marts.labels stacks.
  label_models:
    - int_nhanes__labels
    - int_practice_fusion__labels
    - int_pharmacy__labels

on-run-end:
  - "{{ publish(results) }}"

models:
  riskmart:
    +materialized: table
    staging:
      +schema: staging
    intermediate:
      +schema: intermediate
    marts:
      +schema: marts

seeds:
  riskmart:
    +schema: seeds
    # So that a seed can gain a column.
    +full_refresh: true
    # dbt remembers where each seed lies. This makes it look again when the project moves, or another is used.
    +meta: {project_folder: "{{ env_var('RISKMART_PROJECT', '') or env_var('PWD', '') }}"}
