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

  - name: fills_come_from_either_layout_and_never_from_a_list_of_patients
    model: stg_pharmacy__fills
    given:
      - input: source('pharmacy', 'fills')
        format: sql
        rows: |
          select 'A' as patient_id, date '2015-01-01' as dispensed_on, 'aspirin' as drug, '1' as prescriber_id,
            '1' as store_id, 'B01' as atc_code
      - &patient_files
        input: source('pharmacy', 'patient_files')
        format: sql
        rows: |
          select *, date '2015-02-01' as dispense_week, '7' as drug_id, '1' as prescriber_id, '1' as store_id,
            1950 as birth_year, 'male' as sex, '3000' as postcode, null::date as index_date,
            null::date as observed_until
          from (values ('B', 'patients_1.txt'), ('C', 'patients.txt'), ('12', 'patients.txt'))
            t(patient_id, source_file)
      - &what_they_hold
        input: ref('stg_pharmacy__files')
        format: sql
        rows: from (values ('patients_1.txt', 'transactions'), ('patients.txt', 'patients')) t(source_file, holds)
    expect:
      rows:
        - {patient_id: A, dispensed_on: 2015-01-01, drug: aspirin}
        - {patient_id: B, dispensed_on: 2015-02-01, drug: "7"}

  - name: patients_never_come_from_transactions
    model: stg_pharmacy__patients
    given: [*patient_files, *what_they_hold]
    expect:
      rows: [{patient_id: C, patient_number: null}, {patient_id: "12", patient_number: 12}]

  - name: a_date_is_set_only_where_its_variable_is
    model: stg_pharmacy__settings
    overrides:
      env_vars: {RISKMART_INDEX_DATE: " 2016-01-31 ", RISKMART_EXTRACT_END: " "}
    given:
      - *what_they_hold
      - {input: ref('pharmacy_limits'), format: sql, rows: select 1900 as unknown_birth_year}
    expect:
      rows: [{index_date: 2016-01-31, extract_end: null, is_datathon: true}]
