seeds:
  - name: nhanes_cycles
    description: >
      One row a cycle. `letter` stands for it in the other seeds, `release_number` is CDC's SDDSRVYR, and
      `contained_in` names a later cycle that holds the same people under other ids.
    config:
      column_types: {years: double}

  - name: nhanes_files
    description: >
      One row a component and the name that its file has in some cycles. Only these files are read. A feature
      takes its topic from here unless its YAML gives one.

  - name: nhanes_variables
    description: One row a feature and the variable that gives it in some cycles.
    config:
      column_types: {missing_codes: varchar, multiplier: double, addend: double}
    columns:
      - name: feature
        description: The mart's column. A name that starts with raw_ only feeds other features.
      - name: kind
        description: >
          number, scale (ordered codes), flag (0 or 1; with no recode, 1 for any amount), category, or drug.
      - name: component
        description: The file, as in nhanes_files.
      - name: variables
        description: CDC's variable, or several separated by spaces, which are averaged.
      - name: cycles
        description: The letters of the cycles that the row holds for.
      - name: missing_codes
        description: Codes that become null, separated by spaces.
      - name: recode
        description: A recode in nhanes_recodes. A number keeps the codes that it does not list.
      - name: multiplier
        description: Applied to a number, to change its unit or correct for an instrument.
      - name: addend
        description: Added after the multiplier.

  - name: nhanes_recodes
    description: One row a code of a named recode, and the value that it becomes.
    config:
      column_types: {code: double, value: varchar}

  - name: nhanes_skips
    description: >
      One row a skip pattern: a question left blank after `gate_feature` was answered with `gate_value` takes
      `value`, in the cycles that ask it.
    config:
      column_types: {gate_value: varchar, value: varchar}

  - name: nhanes_thresholds
    description: One row, with the age of an adult and the American Diabetes Association's cut-offs.
    config:
      column_types: {diabetes_hba1c_percent: double, prediabetes_hba1c_percent: double}
