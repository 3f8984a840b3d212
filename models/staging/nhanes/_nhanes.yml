sources:
  - name: nhanes
    description: CDC's National Health and Nutrition Examination Survey, as XPT files or Parquet copies.
    config:
      meta:
        external_location: "read_parquet(xpt_{name}('nhanes'))"
    tables:
      - name: files
        description: One row an XPT or Parquet file found.
      - name: cells
        description: One row a cell that is not blank, in the files that the seeds name.

unit_tests:
  - name: files_are_expected_only_of_loaded_cycles
    model: stg_nhanes__files
    given:
      - input: source('nhanes', 'files')
        format: sql
        rows: from (values ('LAB10', 'lab10.XPT'), ('P_DEMO', 'P_DEMO.xpt'), ('AUX', 'AUX.xpt')) t(file, file_name)
      - input: ref('nhanes_files')
        rows:
          - {component: DEMO, cycles: AHP, file_stem: DEMO}
          - {component: GHB, cycles: A, file_stem: LAB10}
      - input: ref('nhanes_cycles')
        rows:
          - {cycle: first, letter: A}
          - {cycle: absent, letter: H, file_suffix: _H}
          - {cycle: last, letter: P, file_prefix: P_}
    expect:
      format: csv
      rows: |
        file,file_name,cycle,component
        DEMO,,first,DEMO
        LAB10,lab10.XPT,first,GHB
        P_DEMO,P_DEMO.xpt,last,DEMO
        AUX,AUX.xpt,,

  - name: rows_are_the_seqn_cells_of_known_files
    model: stg_nhanes__rows
    given:
      - input: source('nhanes', 'cells')
        format: sql
        rows: from (values ('BMX', 1, 'SEQN'), ('BMX', 1, 'BMXWT'), ('AUX', 1, 'SEQN')) t(file, seqn, variable)
      - input: ref('stg_nhanes__files')
        rows: [{file: BMX, cycle: first}, {file: AUX}]
    expect:
      rows: [{file: BMX, cycle: first, seqn: 1}]

  - name: variables_are_listed_one_a_row_for_their_cycles
    model: stg_nhanes__variables
    given:
      - input: ref('nhanes_variables')
        rows:
          - {feature: pressure, component: BPX, variables: sy1 SY2, cycles: AB}
          - {feature: pressure, component: BPX, variables: LATER, cycles: C}
      - input: ref('stg_nhanes__files')
        rows: [{file: BPX_B, component: BPX, letter: B}]
    expect:
      rows:
        - {variable: SY1, is_repeated: true, multiplier: 1, addend: 0}
        - {variable: SY2, is_repeated: true, multiplier: 1, addend: 0}

  - name: answers_are_blanked_recoded_and_converted
    model: stg_nhanes__answers
    given:
      - input: source('nhanes', 'cells')
        format: sql
        rows: |
          from (values
            ('F', 1, 'SIZE', 7, null), ('F', 2, 'SIZE', 77, null), ('F', 3, 'SIZE', 5.4e-79, null),
            ('F', 4, 'SIZE', 55, null), ('F', 5, 'YES', 2, null), ('F', 6, 'YES', 7, null),
            ('F', 7, 'YES', 4, null), ('F', 8, 'YES', null, 'Yes'), ('F', 9, 'SEX', 2, null),
            ('F', 10, 'DRUG', null, 'ASPIRIN'), ('F', 11, 'DRUG', null, '77'), ('F', 12, 'TIMES', 3, null)
          ) t(file, seqn, variable, number, text)
      - input: ref('stg_nhanes__variables')
        format: sql
        rows: |
          from (values
            (1, 'F', 'SIZE', 'number', [77], 'top', 2, 0), (2, 'F', 'YES', 'flag', [7], 'yes_no', 1, 0),
            (3, 'F', 'SEX', 'category', null, 'sex', 1, 0), (4, 'F', 'DRUG', 'drug', [77], null, 1, 0),
            (5, 'F', 'TIMES', 'flag', null, null, 1, 0)
          ) t(variable_id, file, variable, kind, missing_codes, recode, multiplier, addend)
      - input: ref('nhanes_recodes')
        format: sql
        rows: from (values ('top', 55, '22'), ('yes_no', 2, '0'), ('sex', 2, 'female')) t(recode, code, value)
    expect:
      format: csv
      rows: |
        seqn,number,text,blanked_as
        1,14,,
        2,,,missing code
        3,0,,
        4,22,,
        5,0,,
        6,,,missing code
        7,,,unknown code
        8,,,text
        9,,female,
        10,,ASPIRIN,
        11,,,missing code
        12,1,,
