models:
  - name: int_contract_problems
    description: One row a break in the contract that training relies on.
    data_tests: [stop_on_problems]

unit_tests:
  - name: a_column_s_yaml_comes_before_its_seeds
    model: int_features
    overrides:
      vars: {sources: [nhanes]}
    given:
      - input: ref('int_documented_features')
        rows:
          - {source: nhanes, feature: osmolality, topic: computed, is_lab: false}
          - {source: nhanes, feature: ratio, topic: body, is_lab: false}
      - input: ref('int_nhanes__features')
        rows:
          - {feature: osmolality, mart: patients, topic: routine, is_lab: true}
          - {feature: aspirin, mart: codes, topic: drug, is_lab: false}
    expect:
      rows:
        - {feature: osmolality, mart: patients, topic: computed, is_lab: true}
        - {feature: ratio, mart: patients, topic: body, is_lab: false}
        - {feature: aspirin, mart: codes, topic: drug, is_lab: false}

  - name: breaks_in_the_contract_are_named
    model: int_contract_problems
    overrides:
      vars: {sources: [nhanes]}
    given:
      - input: ref('feature_catalog')
        format: sql
        rows: select 'nhanes' as source, 'bare' as feature, 'patients' as mart, null as description, 't' as topic
      - input: ref('labels')
        rows:
          - {task: known, patient_id: "1", label: 2}
          - {task: known, patient_id: "9", label: 0}
          - {task: stray, patient_id: "1", label: 0}
      - input: ref('task_definitions')
        rows: [{task: known, source: nhanes}]
      - input: ref('leak_rules')
        format: csv
        rows: |
          applies_to,covers,ruling
          knwon,x,barred
          all,y,barred
          all,t,barred
          known,bare,barred
          known,pills,barred
          known,drug:unseen,barred
      - input: ref('drug_classes')
        format: sql
        rows: select 'pills' as topic
      - input: ref('nhanes_patients')
        format: sql
        rows: select unnest(['1', '2', '2']) as patient_id, null::date as index_date
      - input: ref('nhanes_codes')
        rows: [{feature: unlisted}]
    expect:
      rows:
        - problem: The nhanes feature bare needs one description and one topic.
        - problem: The nhanes code unlisted is not in the feature catalog.
        - problem: A key of nhanes_patients is null or repeated.
        - problem: Task known has a repeated key, or a label other than 0, 1 or null.
        - problem: Task known has a key that is not in nhanes_patients.
        - problem: Task stray has no row in task_definitions.csv.
        - problem: leak_rules.csv has an unknown task or ruling in its row for x.
        - problem: leak_rules.csv bars y, which is neither a topic nor a feature.
