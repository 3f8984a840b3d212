models:
  - name: nhanes_variable_scan
    description: >
      One row a raw variable of a file that the seeds name, whether or not it becomes a feature. Count a variable's
      cycles to see whether it runs through a time frame. A variable that is blank for everyone has no row.
    columns:
      - name: cycle
        description: The survey cycle, such as 2013-2014.
      - name: cycle_start
        description: The first year of the cycle.
      - name: component
        description: The file's content, under one name for all cycles.
      - name: file
        description: CDC's name for the file.
      - name: variable
        description: CDC's name for the variable.
      - name: value_count
        description: Rows that are not blank. Refusals and "don't know" count as values.
      - name: share_missing
        description: The share of the file's rows, of any age, that are blank.
      - name: features
        description: The features that are read from it; empty if none. Names that start with raw_ only feed others.

unit_tests:
  - name: the_scan_counts_every_variable_against_its_files_rows
    model: nhanes_variable_scan
    given:
      - input: source('nhanes', 'cells')
        format: sql
        rows: |
          select 'BMX_H' as file, unnest(['SEQN', 'SEQN', 'SEQN', 'SEQN', 'BMXWT', 'BMXWT', 'BMXWT', 'BMXHEAD']) as variable
      - input: ref('stg_nhanes__files')
        format: sql
        rows: select 'BMX_H' as file, '2013-2014' as cycle, 'BMX' as component
      - input: ref('stg_nhanes__variables')
        format: sql
        rows: select 'BMX_H' as file, 'BMXWT' as variable, 'weight_kg' as feature
    expect:
      format: sql
      rows: |
        select '2013-2014' as cycle, 2013 as cycle_start, 'BMX' as component, 'BMX_H' as file, *
        from (values ('BMXWT', 3, 0.25, ['weight_kg']), ('BMXHEAD', 1, 0.75, []))
          as variables (variable, value_count, share_missing, features)
