sources:
  - name: practice_fusion
    schema: raw_practice_fusion
    description: >
      Kaggle's Practice Fusion diabetes data. `declared` lists the columns that are read. `needed_to_score` says
      whether patients go unscored when their set lacks the table.
    config:
      meta:
        prefix: (training|test)_
        external_location: "read_parquet(raw_table('practice_fusion', '{prefix}{name}', '{declared}'))"
    tables:
      - name: SyncPatient
        config:
          meta:
            declared: >-
              patient_id=PatientGuid id required, has_diabetes=DMIndicator flag strict, sex=Gender sex required,
              birth_year=YearOfBirth integer required, state=State code required, practice_id=PracticeGuid id required
      - name: SyncTranscript
        config:
          meta:
            needed_to_score: always
            declared: >-
              visit_id=TranscriptGuid id required, patient_id=PatientGuid id required,
              visit_year=VisitYear integer required, height_in=Height number, weight_lb=Weight number, bmi=BMI number,
              systolic_mmhg=SystolicBP number, diastolic_mmhg=DiastolicBP number,
              breaths_per_min=RespiratoryRate number, pulse_per_min=HeartRate number,
              temperature_f=Temperature number, specialty=PhysicianSpecialty text required
      - name: SyncDiagnosis
        config:
          meta:
            needed_to_score: always
            declared: >-
              diagnosis_id=DiagnosisGuid id required, patient_id=PatientGuid id required,
              written_code=ICD9Code code required, start_year=StartYear integer required,
              stop_year=StopYear integer required, is_acute=Acute flag required
      - name: SyncMedication
        config:
          meta:
            needed_to_score: always
            declared: >-
              medication_id=MedicationGuid id required, patient_id=PatientGuid id required,
              ndc_code=NdcCode|MedicationNdcCode text, drug_name=MedicationName text required,
              schedule=Schedule text required, diagnosis_id=DiagnosisGuid id required
      - name: SyncPrescription
        config:
          meta:
            needed_to_score: if trained on
            declared: >-
              prescription_id=PrescriptionGuid id required, patient_id=PatientGuid id required,
              medication_id=MedicationGuid id required, quantity=Quantity text, refills=NumberOfRefills text required,
              is_refill_as_needed=RefillAsNeeded flag required, is_generic_allowed=GenericAllowed flag required
      - name: SyncAllergy
        config:
          meta:
            declared: >-
              allergy_id=AllergyGuid id required, patient_id=PatientGuid id required,
              allergen=AllergyType text required, start_year=StartYear integer required,
              reaction=ReactionName text required, severity=SeverityName text required,
              drug_name=MedicationName text required
      - name: SyncImmunization
        config:
          meta:
            declared: >-
              immunization_id=ImmunizationGuid id required, patient_id=PatientGuid id required,
              cvx_code=CvxCode code required
      - name: SyncLabResult
        config:
          meta:
            declared: >-
              lab_result_id=LabResultGuid id required, patient_id=PatientGuid id required
      - name: SyncLabPanel
        config:
          meta:
            declared: >-
              lab_panel_id=LabPanelGuid id required, lab_result_id=LabResultGuid id required,
              panel_name=PanelName text required
      - name: SyncLabObservation
        config:
          meta:
            declared: >-
              lab_observation_id=LabObservationGuid id required, lab_panel_id=LabPanelGuid id required,
              test_name=HL7Text text required, is_abnormal=IsAbnormalValue flag required
      - name: SyncPatientCondition
        config:
          meta:
            declared: >-
              patient_id=PatientGuid id required, condition_id=ConditionGuid id required
      - name: SyncCondition
        config:
          meta:
            prefix: ((training|test)_)?
            declared: >-
              condition_id=ConditionGuid id required, condition_code=Code code required
      - name: SyncPatientSmokingStatus
        config:
          meta:
            declared: >-
              patient_id=PatientGuid id required, smoking_status_id=SmokingStatusGuid id required,
              effective_year=EffectiveYear integer required
      - name: SyncSmokingStatus
        config:
          meta:
            prefix: ((training|test)_)?
            declared: >-
              smoking_status_id=SmokingStatusGuid id required, description=Description text required
      - name: SyncTranscriptAllergy
        config:
          meta:
            declared: >-
              visit_id=TranscriptGuid id required, allergy_id=AllergyGuid id required
      - name: SyncTranscriptDiagnosis
        config:
          meta:
            needed_to_score: if trained on
            declared: >-
              visit_id=TranscriptGuid id required, diagnosis_id=DiagnosisGuid id required
      - name: SyncTranscriptMedication
        config:
          meta:
            needed_to_score: if trained on
            declared: >-
              visit_id=TranscriptGuid id required, medication_id=MedicationGuid id required

unit_tests:
  - name: free_text_gives_a_number_only_where_it_starts_with_one
    model: stg_practice_fusion__prescriptions
    given:
      - input: source('practice_fusion', 'SyncPrescription')
        format: sql
        rows: |
          select *, 'A' as prescription_id, 'A' as patient_id, 'A' as medication_id, false as is_refill_as_needed,
            true as is_generic_allowed, 'f.csv' as source_file
          from (values ('#30 tabs', '3.0'), ('2.5ml', 'PRN'), ('1/2', '1-2')) t(quantity, refills)
    expect:
      rows: [{quantity: 30, refills: 3}, {quantity: 2.5, refills: null}, {quantity: null, refills: null}]

  - name: schedules_2_to_5_are_controlled_in_digits_or_numerals
    model: stg_practice_fusion__medications
    given:
      - input: source('practice_fusion', 'SyncMedication')
        format: sql
        rows: |
          select *, 'A' as medication_id, 'A' as patient_id, '591' as ndc_code, 'A' as diagnosis_id, 'f' as source_file
          from (values ('a', '2.0'), ('b', 'C-IV'), ('c', '0'), ('d', null)) t(drug_name, schedule)
    expect:
      format: csv
      rows: |
        drug_name,is_controlled,ndc_code
        a,true,00000000591
        b,true,00000000591
        c,false,00000000591
        d,,00000000591

  - name: a_vaccine_s_code_is_the_same_with_or_without_its_zero
    model: stg_practice_fusion__immunizations
    given:
      - input: source('practice_fusion', 'SyncImmunization')
        format: sql
        rows: |
          select *, 'A' as immunization_id, 'A' as patient_id, 'f' as source_file
          from (values ('08'), ('8'), ('FLU')) t(cvx_code)
    expect:
      rows: [{cvx_code: "8"}, {cvx_code: "8"}, {cvx_code: FLU}]
