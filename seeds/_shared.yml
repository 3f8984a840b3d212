seeds:
  - name: task_definitions
    description: >
      One row a task. Tasks with the same `outcome` share leak rules. A task that is not for scoring exists to
      compare with a publication.

  - name: leak_rules
    description: One row a ruling on what a model may see.
    columns:
      - name: applies_to
        description: A task, an outcome of task_definitions, or all.
      - name: covers
        description: A topic of the feature catalog, or one feature.
      - name: ruling
        description: >
          barred; hide_missing, for a number whose absence leaks; or known_beforehand, for a strong feature that
          the leak audit should let through.
      - name: reason
        description: Why, in a sentence.

  - name: subgroup_definitions
    description: One row a subgroup that results are reported for, as a condition on its source's patient mart.
