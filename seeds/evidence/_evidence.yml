# `applies_to` is a task, an outcome of task_definitions, or a source.
seeds:
  - name: nhanes_rule_bands
    description: One row a band of a value, with the points that a part of a screening rule gives for it.

  - name: screening_rules
    description: >
      One row a rule in use that runs are compared with. The mart <source>_screening_rules has its columns
      <rule>_score and <rule>_is_flagged.
    config: {schema: marts}
    columns:
      - &applies_to {name: applies_to, description: "A task, an outcome of task_definitions, or a source."}
      - {name: rule, description: The prefix of its columns.}
      - {name: name, description: What a report calls it.}
      - {name: description, description: "How it is scored, for a report."}

  - name: cohort_exclusions
    description: >
      One row a reason that a report gives for patients without a label. It explains the cohort and never changes it.
    config: {schema: marts}
    columns:
      - *applies_to
      - {name: position, description: The first reason that holds is the one counted.}
      - {name: reason, description: As the report words it.}
      - {name: condition, description: SQL on the patient mart.}

  - name: calculators
    description: One row a task that can be exported as a calculator, with the words of its page.
    config:
      schema: marts
      column_types: {caveat: string}
    columns:
      - {name: task, description: The task.}
      - {name: title, description: The page's heading.}
      - {name: outcome, description: "What the figure is the chance of having."}
      - {name: advice, description: "What to do next, shown with every figure."}
      - {name: caveat, description: "A limit of this task's figure, if any."}

  - name: questions
    description: One row a question of the calculator, or a feature that it works out from the answers.
    config: {schema: marts}
    columns:
      - *applies_to
      - {name: position, description: Its place on the page.}
      - {name: answer, description: The column of the patient mart that it fills; for a gate any name.}
      - {name: kind, description: "gate (a yes means no figure), number, choice or formula."}
      - {name: label, description: Its short name among what drives the risk.}
      - {name: wording, description: The question.}
      - {name: help, description: "A hint; for a gate what a yes is told, and for a formula its range error."}
      - {name: unit, description: "kg, cm and cm tall are offered in US units too; any other is shown as it is."}
      - {name: low, description: The lowest number accepted.}
      - {name: high, description: The highest number accepted.}
      - {name: choices, description: "value=wording, separated by |."}
      - {name: formula, description: "Arithmetic on other answers, as the mart does it: + - * / and **."}
      - {name: skipped_when, description: "answer=value: then it is not asked, and counts as 0."}
