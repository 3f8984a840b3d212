sources:
  - name: pharmacy
    schema: raw_pharmacy
    description: Pharmacy purchases, in the generic layout or the Melbourne Datathon's.
    config:
      meta:
        external_location: "read_parquet(raw_table('pharmacy', '{files}', '{declared}'))"
    tables: &tables
      - name: fills
        description: One row a fill.
        config:
          meta:
            files: fills.*
            declared: >-
              patient_id id required, dispensed_on date required, drug text required,
              prescriber_id id, store_id id, atc_code code
      - name: patient_files
        description: >
          One row a patient or, in a file with Drug_ID or Dispense_Week, one row a fill: the Datathon calls its
          transactions patients_1.txt, so only the header tells the two apart.
        config:
          meta:
            files: (missing_)?patients.*
            declared: >-
              patient_id id required, birth_year|year_of_birth integer, sex|gender sex, postcode code,
              index_date date, observed_until date,
              dispense_week date, drug_id id, prescriber_id id, store_id id
      - name: drugs
        description: Optional. One row a drug, with its name and ATC code.
        config:
          meta:
            files: drugs|drug_lookup
            declared: >-
              drug|MasterProductID id required, name|MasterProductFullName text,
              ingredients|GenericIngredientName text, atc_code|ATCLevel5Code code
      - name: illnesses
        description: Optional. One row a drug and an illness that it treats.
        config:
          meta:
            files: illnesses|chronicillness_lookup
            declared: drug|MasterProductID id required, illness|ChronicIllness text required

  - name: pharmacy_reports
    schema: raw_pharmacy_reports
    description: How each table was read, with one row a file and declared column.
    config:
      meta:
        external_location: "read_parquet(raw_table_report('pharmacy', '{files}', '{declared}'))"
    tables: *tables

unit_tests:
  - name: a_patients_file_with_a_dispense_week_holds_transactions
    model: stg_pharmacy__files
    given:
      - input: source('pharmacy_reports', 'patient_files')
        format: sql
        rows: &two_files |
          select *, 'dispense_week' as column_name, 1 as rows_read, 0 as rows_skipped, 0 as unreadable_values
          from (values ('patients.txt', false), ('patients_1.txt', true)) t(source_file, is_present)
      - {input: "source('pharmacy_reports', 'fills')", format: sql, rows: *two_files}
      - {input: "source('pharmacy_reports', 'drugs')", format: sql, rows: *two_files}
      - {input: "source('pharmacy_reports', 'illnesses')", format: sql, rows: *two_files}
    expect:
      format: csv
      rows: |
        source_file,holds
        patients.txt,patients
        patients_1.txt,transactions
        patients.txt,fills
        patients_1.txt,fills
        patients.txt,drugs
        patients_1.txt,drugs
        patients.txt,illnesses
        patients_1.txt,illnesses
