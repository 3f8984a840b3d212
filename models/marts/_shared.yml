models:
  - name: labels
    description: One row a task and a member of its cohort. marts.tasks says what each task means.
    columns:
      - {name: task, description: The task.}
      - {name: patient_id, description: "With index_date, the key of the source's patient mart."}
      - {name: index_date, description: Null where the source has none.}
      - {name: label, description: "1, 0, or null where it is not known and the row is to be scored."}
      - name: weight
        description: >
          The survey weight over all loaded cycles together. Null where there is none, and for people who are
          also in another release, so that a weighted sum counts everyone once.
      - {name: training_weight, description: "The same weight, also for a release that lies inside another."}
      - {name: fold_group, description: Rows that share it stay in one fold.}
      - {name: data_release, description: "The release that the row came in, such as an NHANES cycle."}
      - {name: contained_in_release, description: A release that holds the same people under other ids.}
      - {name: not_scored_because, description: "Why the row cannot be scored; null where it can."}

  - name: tasks
    description: One row a task.
    columns:
      - {name: task, description: The name that `riskmart train` takes.}
      - {name: source, description: The source whose marts hold its features.}
      - {name: outcome, description: Tasks with the same outcome share leak rules and screening rules.}
      - {name: kind, description: Whether it finds existing disease or predicts future disease.}
      - {name: population, description: Whom its probabilities are for.}
      - {name: definition, description: What makes a case.}
      - {name: is_for_scoring, description: False for a task that exists to compare with a publication.}
      - {name: labelled, description: "Labelled rows, less a release that lies inside another labelled one."}
      - {name: positive, description: Those of them labelled 1.}
      - {name: unlabelled, description: "Rows with no label, counted in the same way."}

  - name: feature_catalog
    description: One row a feature of a source. Training reads nothing that is not listed here.
    columns:
      - {name: source, description: The source.}
      - {name: feature, description: "A column of its patient mart, or a feature of its codes mart."}
      - {name: mart, description: patients or codes.}
      - {name: description, description: What it means.}
      - {name: unit, description: Its unit or range.}
      - {name: origin, description: "The raw files and variables, or derived."}
      - {name: topic, description: "What it is about. Leak rules work by topic, so they also cover new features."}
      - {name: is_lab, description: "Whether it needs a laboratory, and so `--labs`."}
      - {name: leaks_into, description: The list of tasks that may not use it.}
      - {name: leak_reason, description: Why they may not.}

  - name: feature_rulings
    description: One row a task and a feature that a leak rule covers.
    columns:
      - {name: task, description: The task.}
      - {name: source, description: Its source.}
      - {name: feature, description: The feature.}
      - {name: ruling, description: "barred, hide_missing or known_beforehand, as in leak_rules.csv."}
      - {name: reason, description: Why.}

  - name: data_quality
    description: One row a raw table, a column where one applies, and what happened to its rows.
    columns:
      - {name: source, description: The source.}
      - {name: table_name, description: The raw table or file.}
      - {name: column_name, description: "The raw column, or null for whole rows."}
      - {name: outcome, description: "Such as read, dropped, orphaned, blanked, missing or ignored."}
      - {name: reason, description: Why.}
      - {name: row_count, description: How many rows or values.}

  - name: sources
    description: One row a source.
    columns:
      - {name: source, description: The source.}
      - {name: patients, description: "Distinct patient ids; 0 for a source that is absent."}
      - {name: is_synthetic, description: Whether its files were written by `riskmart sample`.}

  - name: subgroups
    description: One row a subgroup that results are reported for.
    columns:
      - {name: source, description: The source.}
      - {name: subgroup, description: Its name in ml.metrics.}
      - {name: condition, description: SQL on the source's patient mart.}

unit_tests:
  - name: tasks_count_a_contained_release_once
    model: tasks
    given:
      - input: ref('task_definitions')
        rows: [{task: both}, {task: inner}, {task: empty}]
      - input: ref('labels')
        format: csv
        rows: |
          task,label,data_release,contained_in_release
          both,1,J,P
          both,1,P,
          both,0,P,
          both,,P,
          inner,1,J,P
          inner,,P,
    expect:
      rows:
        - {task: both, labelled: 2, positive: 1, unlabelled: 1}
        - {task: inner, labelled: 1, positive: 1, unlabelled: 1}
        - {task: empty, labelled: 0, positive: 0, unlabelled: 0}

  - name: rules_reach_by_outcome_topic_and_name_and_a_bar_wins
    model: feature_rulings
    given:
      - input: ref('task_definitions')
        rows: [{task: sugar, source: s, outcome: diabetes}, {task: heart, source: s, outcome: cvd}]
      - input: ref('leak_rules')
        format: csv
        rows: |
          applies_to,covers,ruling
          all,design,barred
          diabetes,glycemia,barred
          sugar,hba1c,known_beforehand
          heart,age,known_beforehand
      - input: ref('int_features')
        format: csv
        rows: |
          source,feature,topic
          s,cycle,design
          s,hba1c,glycemia
          s,age,demographics
          other,glucose,glycemia
    expect:
      format: csv
      rows: |
        task,feature,ruling
        sugar,cycle,barred
        heart,cycle,barred
        sugar,hba1c,barred
        heart,age,known_beforehand

  - name: the_catalog_gives_each_bar_s_reason_once
    model: feature_catalog
    given:
      - input: ref('int_features')
        rows: [{source: s, feature: hba1c}, {source: s, feature: age}]
      - input: ref('feature_rulings')
        format: csv
        rows: |
          task,source,feature,ruling,reason
          a,s,hba1c,barred,Defines it.
          b,s,hba1c,barred,Defines it.
          a,s,age,known_beforehand,Known.
    expect:
      rows:
        - {feature: hba1c, leak_reason: Defines it.}
        - {feature: age, leak_reason: null}

  - name: a_label_between_0_and_1_is_marked_and_not_rounded
    model: labels
    overrides:
      vars: {label_models: [int_pharmacy__labels]}
      macros: {optional_label_columns: 1 as weight}
    given:
      - input: ref('int_pharmacy__labels')
        format: sql
        rows: select 't' as task, * from (values (1, 1.0), (2, 0.6), (3, null)) t(patient_id, label)
      - {input: ref('int_nhanes__labels'), format: sql, rows: select 1}
      - {input: ref('int_practice_fusion__labels'), format: sql, rows: select 1}
    expect:
      rows: [{patient_id: "1", label: 1}, {patient_id: "2", label: -1}, {patient_id: "3", label: null}]
