sources:
  - name: pharmacy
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
    description: How each table was read, with one row a file and declared column.
    config:
      meta:
        external_location: "read_parquet(raw_table_report('pharmacy', '{files}', '{declared}'))"
    tables: *tables
