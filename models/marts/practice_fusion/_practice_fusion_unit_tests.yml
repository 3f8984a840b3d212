unit_tests:
  - name: codes_count_known_patients_and_leave_out_zeros
    model: practice_fusion_codes
    given:
      - input: ref('stg_practice_fusion__patients')
        format: csv
        rows: |
          patient_id
          a
      - input: ref('int_practice_fusion__diagnoses')
        format: csv
        rows: |
          patient_id,written_code,stem,is_acute,is_treated,score
          a,401.1,401,false,false,1.5
          a,401.1,401,true,false,2
          nobody,401.1,401,true,false,2
      - input: ref('int_practice_fusion__icd9_codes')
        format: csv
        rows: |
          written_code,family
          401.1,hypertension
      - input: ref('int_practice_fusion__medications')
        format: csv
        rows: |
          patient_id,medication_key,drug_name
          a,1,Two
      - input: ref('int_practice_fusion__drugs')
        format: csv
        rows: |
          drug_name,ingredient,drug_class
          Two,x,opioids
          Two,y,opioids
      - input: ref('int_practice_fusion__allergies')
        format: csv
        rows: |
          patient_id,reaction,severity,is_diabetes
          a,hives,2,false
          a,hives,3,false
          a,hives,4,true
      - {input: ref('int_practice_fusion__visits'), rows: []}
      - {input: ref('int_practice_fusion__labs'), rows: []}
      - {input: ref('stg_practice_fusion__immunizations'), rows: []}
    expect:
      format: csv
      rows: |
        feature,value
        icd9:401,2
        diagnoses:hypertension,2
        acute_diagnoses:hypertension,1
        diagnosis_score:hypertension,3.5
        ingredient:x,1
        ingredient:y,1
        drug_class:opioids,1
        reaction:hives,3

  - name: totals_leave_diabetes_out_and_a_missing_table_gives_nulls
    model: practice_fusion_patients
    given:
      - input: ref('practice_fusion_limits')
      - input: ref('practice_fusion_risk_markers')
      - input: ref('stg_practice_fusion__patients')
        format: csv
        rows: |
          patient_id,kaggle_set,birth_year
          a,training,1950
          b,training,0
          c,test,1990
      - input: ref('int_practice_fusion__sets')
        format: csv
        rows: |
          kaggle_set,table_name,is_present
          training,SyncDiagnosis,true
          training,SyncMedication,true
          training,SyncPrescription,true
          test,SyncDiagnosis,false
      - input: ref('int_practice_fusion__diagnoses')
        format: csv
        rows: |
          patient_id,stem,is_diabetes
          a,401,false
          a,250,true
      - input: ref('int_practice_fusion__medications')
        format: csv
        rows: |
          patient_id,medication_key,is_counted
          a,1,true
          a,2,false
      - input: ref('stg_practice_fusion__prescriptions')
        format: csv
        rows: |
          patient_id,medication_key,refills
          a,1,3
          a,1,
          a,2,5
          a,9,5
      - input: ref('int_practice_fusion__vitals')
        format: csv
        rows: |
          patient_id,years_observed,median_bmi
          a,4,31
      - input: ref('practice_fusion_codes')
        format: csv
        rows: |
          patient_id,feature,value
          a,diagnoses:hypertension,1
      - {input: ref('practice_fusion_states'), rows: []}
      - {input: ref('int_practice_fusion__allergies'), rows: []}
      - {input: ref('int_practice_fusion__labs'), rows: []}
      - {input: ref('int_practice_fusion__smoking'), rows: []}
      - {input: ref('stg_practice_fusion__immunizations'), rows: []}
      - {input: ref('stg_practice_fusion__patient_conditions'), rows: []}
      - {input: ref('stg_practice_fusion__conditions'), rows: []}
    expect:
      format: csv
      rows: |
        patient_id,age_years,diagnosis_count,medication_count,prescriptions_per_year,refill_count,metabolic_sign_count
        a,62,1,1,0.5,3,2
        b,,0,0,,0,0
        c,22,,,,,
