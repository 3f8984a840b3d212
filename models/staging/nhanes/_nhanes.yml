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
