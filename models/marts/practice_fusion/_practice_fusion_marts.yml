models:
  - name: practice_fusion_codes
    description: >
      One row a patient and a feature named `kind:level`, where its value is not zero. marts.feature_catalog
      describes each.
    columns:
      - name: patient_id
        description: PatientGuid, in upper case.
      - name: index_date
        description: Always null.
      - name: feature
        description: Such as icd9:401, drug_class:statins or specialty:Podiatry.
      - name: value
        description: A count, a score or a severity.

  - name: practice_fusion_patients
    description: >
      One row a Practice Fusion patient of either set. Vital signs are over plausible readings. No total counts a
      diagnosis, drug or test that gives diabetes away. A feature is null where the patient's set lacks its table.
    columns:
      - name: patient_id
        description: PatientGuid, in upper case.
      - name: index_date
        description: Always null, since the data gives only years.
      - name: kaggle_set
        description: The set that the patient came in, training or test.
        config: {meta: {unit: category, topic: design, origin: SyncPatient}}
      - name: practice_id
        description: The patient's practice.
        config: {meta: {unit: id, topic: design, origin: SyncPatient}}
      - name: state
        description: The state's postal code. Models see its diabetes prevalence instead.
        config: {meta: {unit: category, topic: design, origin: SyncPatient}}
      - name: sex
        description: Female or male.
        config: {meta: {unit: category, topic: demographics, origin: SyncPatient}}
      - name: birth_year
        description: Year of birth.
        config: {meta: {unit: year, topic: demographics, origin: SyncPatient}}
      - name: age_years
        description: Age in the year of the extract, 2012.
        config: {meta: {unit: years, topic: demographics, origin: SyncPatient}}
      - name: state_diabetes_percent
        description: Adults in the patient's state ever told of diabetes, in 2010.
        config: {meta: {unit: percent, topic: demographics, origin: SyncPatient}}
      - name: has_visits
        description: Has a visit.
        config: {meta: {unit: 0 or 1, topic: visits, origin: SyncTranscript}}
      - name: visit_count
        description: Visits in all.
        config: {meta: {unit: visits, topic: visits, origin: SyncTranscript}}
      - name: last_year_visit_count
        description: Visits in the last year in which the patient came.
        config: {meta: {unit: visits, topic: visits, origin: SyncTranscript}}
      - name: specialty_count
        description: Different specialties visited.
        config: {meta: {unit: specialties, topic: visits, origin: SyncTranscript}}
      - name: years_observed
        description: Calendar years from the first dated visit to the last, both included.
        config: {meta: {unit: years, topic: visits, origin: SyncTranscript}}
      - name: years_since_last_visit
        description: Years from the last dated visit to the extract.
        config: {meta: {unit: years, topic: visits, origin: SyncTranscript}}
      - name: visits_per_year
        description: Visits for each year observed.
        config: {meta: {unit: visits a year, topic: visits, origin: SyncTranscript}}
      - name: min_height_in
        description: Lowest height.
        config: {meta: {unit: in, topic: vitals, origin: SyncTranscript}}
      - name: max_height_in
        description: Highest height.
        config: {meta: {unit: in, topic: vitals, origin: SyncTranscript}}
      - name: range_height_in
        description: Highest less lowest height.
        config: {meta: {unit: in, topic: vitals, origin: SyncTranscript}}
      - name: last_year_min_height_in
        description: Lowest height in the patient's last year.
        config: {meta: {unit: in, topic: vitals, origin: SyncTranscript}}
      - name: last_year_max_height_in
        description: Highest height in the patient's last year.
        config: {meta: {unit: in, topic: vitals, origin: SyncTranscript}}
      - name: last_year_range_height_in
        description: Highest less lowest height in the patient's last year.
        config: {meta: {unit: in, topic: vitals, origin: SyncTranscript}}
      - name: median_height_in
        description: Median height.
        config: {meta: {unit: in, topic: vitals, origin: SyncTranscript}}
      - name: trend_height_in
        description: Least-squares slope of height on the year of the visit.
        config: {meta: {unit: in a year, topic: vitals, origin: SyncTranscript}}
      - name: min_weight_lb
        description: Lowest weight.
        config: {meta: {unit: lb, topic: vitals, origin: SyncTranscript}}
      - name: max_weight_lb
        description: Highest weight.
        config: {meta: {unit: lb, topic: vitals, origin: SyncTranscript}}
      - name: range_weight_lb
        description: Highest less lowest weight.
        config: {meta: {unit: lb, topic: vitals, origin: SyncTranscript}}
      - name: last_year_min_weight_lb
        description: Lowest weight in the patient's last year.
        config: {meta: {unit: lb, topic: vitals, origin: SyncTranscript}}
      - name: last_year_max_weight_lb
        description: Highest weight in the patient's last year.
        config: {meta: {unit: lb, topic: vitals, origin: SyncTranscript}}
      - name: last_year_range_weight_lb
        description: Highest less lowest weight in the patient's last year.
        config: {meta: {unit: lb, topic: vitals, origin: SyncTranscript}}
      - name: median_weight_lb
        description: Median weight.
        config: {meta: {unit: lb, topic: vitals, origin: SyncTranscript}}
      - name: trend_weight_lb
        description: Least-squares slope of weight on the year of the visit.
        config: {meta: {unit: lb a year, topic: vitals, origin: SyncTranscript}}
      - name: min_bmi
        description: Lowest body mass index.
        config: {meta: {unit: kg/m2, topic: vitals, origin: SyncTranscript}}
      - name: max_bmi
        description: Highest body mass index.
        config: {meta: {unit: kg/m2, topic: vitals, origin: SyncTranscript}}
      - name: range_bmi
        description: Highest less lowest body mass index.
        config: {meta: {unit: kg/m2, topic: vitals, origin: SyncTranscript}}
      - name: last_year_min_bmi
        description: Lowest body mass index in the patient's last year.
        config: {meta: {unit: kg/m2, topic: vitals, origin: SyncTranscript}}
      - name: last_year_max_bmi
        description: Highest body mass index in the patient's last year.
        config: {meta: {unit: kg/m2, topic: vitals, origin: SyncTranscript}}
      - name: last_year_range_bmi
        description: Highest less lowest body mass index in the patient's last year.
        config: {meta: {unit: kg/m2, topic: vitals, origin: SyncTranscript}}
      - name: median_bmi
        description: Median body mass index.
        config: {meta: {unit: kg/m2, topic: vitals, origin: SyncTranscript}}
      - name: trend_bmi
        description: Least-squares slope of body mass index on the year of the visit.
        config: {meta: {unit: kg/m2 a year, topic: vitals, origin: SyncTranscript}}
      - name: min_systolic_mmhg
        description: Lowest systolic pressure.
        config: {meta: {unit: mmHg, topic: vitals, origin: SyncTranscript}}
      - name: max_systolic_mmhg
        description: Highest systolic pressure.
        config: {meta: {unit: mmHg, topic: vitals, origin: SyncTranscript}}
      - name: range_systolic_mmhg
        description: Highest less lowest systolic pressure.
        config: {meta: {unit: mmHg, topic: vitals, origin: SyncTranscript}}
      - name: last_year_min_systolic_mmhg
        description: Lowest systolic pressure in the patient's last year.
        config: {meta: {unit: mmHg, topic: vitals, origin: SyncTranscript}}
      - name: last_year_max_systolic_mmhg
        description: Highest systolic pressure in the patient's last year.
        config: {meta: {unit: mmHg, topic: vitals, origin: SyncTranscript}}
      - name: last_year_range_systolic_mmhg
        description: Highest less lowest systolic pressure in the patient's last year.
        config: {meta: {unit: mmHg, topic: vitals, origin: SyncTranscript}}
      - name: median_systolic_mmhg
        description: Median systolic pressure.
        config: {meta: {unit: mmHg, topic: vitals, origin: SyncTranscript}}
      - name: trend_systolic_mmhg
        description: Least-squares slope of systolic pressure on the year of the visit.
        config: {meta: {unit: mmHg a year, topic: vitals, origin: SyncTranscript}}
      - name: min_diastolic_mmhg
        description: Lowest diastolic pressure.
        config: {meta: {unit: mmHg, topic: vitals, origin: SyncTranscript}}
      - name: max_diastolic_mmhg
        description: Highest diastolic pressure.
        config: {meta: {unit: mmHg, topic: vitals, origin: SyncTranscript}}
      - name: range_diastolic_mmhg
        description: Highest less lowest diastolic pressure.
        config: {meta: {unit: mmHg, topic: vitals, origin: SyncTranscript}}
      - name: last_year_min_diastolic_mmhg
        description: Lowest diastolic pressure in the patient's last year.
        config: {meta: {unit: mmHg, topic: vitals, origin: SyncTranscript}}
      - name: last_year_max_diastolic_mmhg
        description: Highest diastolic pressure in the patient's last year.
        config: {meta: {unit: mmHg, topic: vitals, origin: SyncTranscript}}
      - name: last_year_range_diastolic_mmhg
        description: Highest less lowest diastolic pressure in the patient's last year.
        config: {meta: {unit: mmHg, topic: vitals, origin: SyncTranscript}}
      - name: median_diastolic_mmhg
        description: Median diastolic pressure.
        config: {meta: {unit: mmHg, topic: vitals, origin: SyncTranscript}}
      - name: trend_diastolic_mmhg
        description: Least-squares slope of diastolic pressure on the year of the visit.
        config: {meta: {unit: mmHg a year, topic: vitals, origin: SyncTranscript}}
      - name: min_breaths_per_min
        description: Lowest respiratory rate.
        config: {meta: {unit: breaths a minute, topic: vitals, origin: SyncTranscript}}
      - name: max_breaths_per_min
        description: Highest respiratory rate.
        config: {meta: {unit: breaths a minute, topic: vitals, origin: SyncTranscript}}
      - name: range_breaths_per_min
        description: Highest less lowest respiratory rate.
        config: {meta: {unit: breaths a minute, topic: vitals, origin: SyncTranscript}}
      - name: last_year_min_breaths_per_min
        description: Lowest respiratory rate in the patient's last year.
        config: {meta: {unit: breaths a minute, topic: vitals, origin: SyncTranscript}}
      - name: last_year_max_breaths_per_min
        description: Highest respiratory rate in the patient's last year.
        config: {meta: {unit: breaths a minute, topic: vitals, origin: SyncTranscript}}
      - name: last_year_range_breaths_per_min
        description: Highest less lowest respiratory rate in the patient's last year.
        config: {meta: {unit: breaths a minute, topic: vitals, origin: SyncTranscript}}
      - name: median_breaths_per_min
        description: Median respiratory rate.
        config: {meta: {unit: breaths a minute, topic: vitals, origin: SyncTranscript}}
      - name: trend_breaths_per_min
        description: Least-squares slope of respiratory rate on the year of the visit.
        config: {meta: {unit: breaths a minute a year, topic: vitals, origin: SyncTranscript}}
      - name: min_pulse_per_min
        description: Lowest heart rate.
        config: {meta: {unit: beats a minute, topic: vitals, origin: SyncTranscript}}
      - name: max_pulse_per_min
        description: Highest heart rate.
        config: {meta: {unit: beats a minute, topic: vitals, origin: SyncTranscript}}
      - name: range_pulse_per_min
        description: Highest less lowest heart rate.
        config: {meta: {unit: beats a minute, topic: vitals, origin: SyncTranscript}}
      - name: last_year_min_pulse_per_min
        description: Lowest heart rate in the patient's last year.
        config: {meta: {unit: beats a minute, topic: vitals, origin: SyncTranscript}}
      - name: last_year_max_pulse_per_min
        description: Highest heart rate in the patient's last year.
        config: {meta: {unit: beats a minute, topic: vitals, origin: SyncTranscript}}
      - name: last_year_range_pulse_per_min
        description: Highest less lowest heart rate in the patient's last year.
        config: {meta: {unit: beats a minute, topic: vitals, origin: SyncTranscript}}
      - name: median_pulse_per_min
        description: Median heart rate.
        config: {meta: {unit: beats a minute, topic: vitals, origin: SyncTranscript}}
      - name: trend_pulse_per_min
        description: Least-squares slope of heart rate on the year of the visit.
        config: {meta: {unit: beats a minute a year, topic: vitals, origin: SyncTranscript}}
      - name: min_temperature_f
        description: Lowest temperature.
        config: {meta: {unit: degrees F, topic: vitals, origin: SyncTranscript}}
      - name: max_temperature_f
        description: Highest temperature.
        config: {meta: {unit: degrees F, topic: vitals, origin: SyncTranscript}}
      - name: range_temperature_f
        description: Highest less lowest temperature.
        config: {meta: {unit: degrees F, topic: vitals, origin: SyncTranscript}}
      - name: last_year_min_temperature_f
        description: Lowest temperature in the patient's last year.
        config: {meta: {unit: degrees F, topic: vitals, origin: SyncTranscript}}
      - name: last_year_max_temperature_f
        description: Highest temperature in the patient's last year.
        config: {meta: {unit: degrees F, topic: vitals, origin: SyncTranscript}}
      - name: last_year_range_temperature_f
        description: Highest less lowest temperature in the patient's last year.
        config: {meta: {unit: degrees F, topic: vitals, origin: SyncTranscript}}
      - name: median_temperature_f
        description: Median temperature.
        config: {meta: {unit: degrees F, topic: vitals, origin: SyncTranscript}}
      - name: trend_temperature_f
        description: Least-squares slope of temperature on the year of the visit.
        config: {meta: {unit: degrees F a year, topic: vitals, origin: SyncTranscript}}
      - name: median_pulse_pressure_mmhg
        description: Median of systolic less diastolic pressure.
        config: {meta: {unit: mmHg, topic: vitals, origin: SyncTranscript}}
      - name: has_diagnoses
        description: Has a diagnosis other than diabetes.
        config: {meta: {unit: 0 or 1, topic: scrubbing, origin: SyncDiagnosis}}
      - name: diagnosis_count
        description: Diagnoses in all.
        config: {meta: {unit: diagnoses, topic: diagnosis, origin: SyncDiagnosis}}
      - name: diagnosis_stem_count
        description: Different 3-digit ICD-9 codes.
        config: {meta: {unit: codes, topic: diagnosis, origin: SyncDiagnosis}}
      - name: acute_diagnosis_count
        description: Diagnoses marked acute.
        config: {meta: {unit: diagnoses, topic: diagnosis, origin: SyncDiagnosis}}
      - name: acute_diagnosis_share
        description: Share of diagnoses marked acute.
        config: {meta: {unit: share of 1, topic: diagnosis, origin: SyncDiagnosis}}
      - name: current_diagnosis_count
        description: Diagnoses with no stop year.
        config: {meta: {unit: diagnoses, topic: diagnosis, origin: SyncDiagnosis}}
      - name: treated_diagnosis_count
        description: Diagnoses that a medication is listed for.
        config: {meta: {unit: diagnoses, topic: diagnosis, origin: SyncDiagnosis}}
      - name: diagnosis_score
        description: Sum of all diagnoses' scores for duration, acuteness and being current.
        config: {meta: {unit: score, topic: diagnosis, origin: SyncDiagnosis}}
      - name: longest_diagnosis_years
        description: Longest time from a diagnosis's start to its stop, or to the extract.
        config: {meta: {unit: years, topic: diagnosis, origin: SyncDiagnosis}}
      - name: diagnoses_per_year
        description: Diagnoses for each year observed.
        config: {meta: {unit: diagnoses a year, topic: diagnosis, origin: SyncDiagnosis}}
      - name: diagnoses_per_visit
        description: Diagnoses for each visit.
        config: {meta: {unit: diagnoses a visit, topic: diagnosis, origin: SyncDiagnosis}}
      - name: diagnosis_mention_count
        description: Times that a diagnosis was noted at a visit.
        config: {meta: {unit: mentions, topic: diagnosis, origin: SyncTranscriptDiagnosis}}
      - name: has_medications
        description: Has a named medication that is not for diabetes.
        config: {meta: {unit: 0 or 1, topic: scrubbing, origin: SyncMedication}}
      - name: medication_count
        description: Named medications in all.
        config: {meta: {unit: medications, topic: medication, origin: SyncMedication}}
      - name: medication_name_count
        description: Different medication names.
        config: {meta: {unit: names, topic: medication, origin: SyncMedication}}
      - name: controlled_medication_count
        description: Medications on a schedule of controlled substances.
        config: {meta: {unit: medications, topic: medication, origin: SyncMedication}}
      - name: unnamed_medication_count
        description: Medications with no name.
        config: {meta: {unit: medications, topic: scrubbing, origin: SyncMedication}}
      - name: medications_per_year
        description: Medications for each year observed.
        config: {meta: {unit: medications a year, topic: medication, origin: SyncMedication}}
      - name: medications_per_visit
        description: Medications for each visit.
        config: {meta: {unit: medications a visit, topic: medication, origin: SyncMedication}}
      - name: medication_mention_count
        description: Times that a medication was noted at a visit.
        config: {meta: {unit: mentions, topic: medication, origin: SyncTranscriptMedication}}
      - name: has_hypertension
        description: Has a diagnosis of hypertension, or a drug mainly used for it.
        config: {meta: {unit: 0 or 1, topic: cardiometabolic_risk, origin: SyncDiagnosis and SyncMedication}}
      - name: has_dyslipidemia
        description: Has a diagnosis of a lipid disorder, or a drug for one.
        config: {meta: {unit: 0 or 1, topic: cardiometabolic_risk, origin: SyncDiagnosis and SyncMedication}}
      - name: has_renin_angiotensin_drug
        description: Takes an ACE inhibitor or an angiotensin receptor blocker.
        config: {meta: {unit: 0 or 1, topic: cardiometabolic_risk, origin: SyncDiagnosis and SyncMedication}}
      - name: metabolic_sign_count
        description: How many of obesity, raised blood pressure and dyslipidemia are measured, diagnosed or treated.
        config: {meta: {unit: signs, topic: cardiometabolic_risk, origin: SyncDiagnosis and SyncMedication}}
      - name: cardiometabolic_condition_count
        description: How many of nine heart, vessel, kidney and metabolic conditions are diagnosed.
        config: {meta: {unit: conditions, topic: cardiometabolic_risk, origin: SyncDiagnosis and SyncMedication}}
      - name: cardiometabolic_diagnosis_share
        description: Share of diagnoses that are of those nine conditions.
        config: {meta: {unit: share of 1, topic: cardiometabolic_risk, origin: SyncDiagnosis and SyncMedication}}
      - name: cardiometabolic_drug_count
        description: Different ingredients for blood pressure, lipids or heart failure.
        config: {meta: {unit: ingredients, topic: cardiometabolic_risk, origin: SyncDiagnosis and SyncMedication}}
      - name: cardiometabolic_drugs_per_medication
        description: Those ingredients for each medication.
        config: {meta: {unit: ingredients a medication, topic: cardiometabolic_risk, origin: SyncDiagnosis and SyncMedication}}
      - name: has_prescriptions
        description: Has a prescription.
        config: {meta: {unit: 0 or 1, topic: prescription, origin: SyncPrescription}}
      - name: prescription_count
        description: Prescriptions in all.
        config: {meta: {unit: prescriptions, topic: prescription, origin: SyncPrescription}}
      - name: prescriptions_per_year
        description: Prescriptions for each year observed.
        config: {meta: {unit: prescriptions a year, topic: prescription, origin: SyncPrescription}}
      - name: refill_count
        description: Refills prescribed in all.
        config: {meta: {unit: refills, topic: prescription, origin: SyncPrescription}}
      - name: refills_per_prescription
        description: Mean refills of the prescriptions that state them.
        config: {meta: {unit: refills, topic: prescription, origin: SyncPrescription}}
      - name: refill_as_needed_count
        description: Prescriptions to be refilled as needed.
        config: {meta: {unit: prescriptions, topic: prescription, origin: SyncPrescription}}
      - name: refill_as_needed_share
        description: Share of prescriptions to be refilled as needed.
        config: {meta: {unit: share of 1, topic: prescription, origin: SyncPrescription}}
      - name: generic_count
        description: Prescriptions that allow a generic.
        config: {meta: {unit: prescriptions, topic: prescription, origin: SyncPrescription}}
      - name: generic_share
        description: Share of prescriptions that allow a generic.
        config: {meta: {unit: share of 1, topic: prescription, origin: SyncPrescription}}
      - name: median_prescription_quantity
        description: Median quantity of the prescriptions that start it with a number.
        config: {meta: {unit: units, topic: prescription, origin: SyncPrescription}}
      - name: has_allergies
        description: Has an allergy.
        config: {meta: {unit: 0 or 1, topic: allergy, origin: SyncAllergy}}
      - name: allergy_count
        description: Allergies in all.
        config: {meta: {unit: allergies, topic: allergy, origin: SyncAllergy}}
      - name: drug_allergy_count
        description: Allergies that name a drug.
        config: {meta: {unit: allergies, topic: allergy, origin: SyncAllergy}}
      - name: severe_allergy_count
        description: Severe allergies.
        config: {meta: {unit: allergies, topic: allergy, origin: SyncAllergy}}
      - name: max_allergy_severity
        description: Highest severity, from 1 (very mild) to 4 (severe); 0 with no allergy.
        config: {meta: {unit: severity, topic: allergy, origin: SyncAllergy}}
      - name: mean_allergy_severity
        description: Mean severity, from 1 (very mild) to 4 (severe); 0 with no allergy.
        config: {meta: {unit: severity, topic: allergy, origin: SyncAllergy}}
      - name: mean_allergy_years
        description: Mean time from an allergy's start to the extract.
        config: {meta: {unit: years, topic: allergy, origin: SyncAllergy}}
      - name: allergy_mention_count
        description: Times that an allergy was noted at a visit.
        config: {meta: {unit: mentions, topic: allergy, origin: SyncTranscriptAllergy}}
      - name: has_condition_flag
        description: Has any condition flag.
        config: {meta: {unit: 0 or 1, topic: condition, origin: SyncPatientCondition}}
      - name: has_no_known_allergies
        description: Flagged as having no known allergies.
        config: {meta: {unit: 0 or 1, topic: condition, origin: SyncPatientCondition}}
      - name: has_no_known_medications
        description: Flagged as having no known medications.
        config: {meta: {unit: 0 or 1, topic: condition, origin: SyncPatientCondition}}
      - name: has_smoking_record
        description: Has a smoking status, even an unknown one.
        config: {meta: {unit: 0 or 1, topic: smoking, origin: SyncPatientSmokingStatus}}
      - name: smoking_detail
        description: Never, former, not now, or the amount smoked.
        config: {meta: {unit: category, topic: smoking, origin: SyncPatientSmokingStatus}}
      - name: smoking_status
        description: Never, former or current. Null for a non-smoker whose past is not recorded.
        config: {meta: {unit: category, topic: smoking, origin: SyncPatientSmokingStatus}}
      - name: is_smoker
        description: Smokes now.
        config: {meta: {unit: 0 or 1, topic: smoking, origin: SyncPatientSmokingStatus}}
      - name: has_cut_smoking
        description: Smokes less than in an earlier year, or has stopped since.
        config: {meta: {unit: 0 or 1, topic: smoking, origin: SyncPatientSmokingStatus}}
      - name: has_labs
        description: Has a laboratory result.
        config: {meta: {unit: 0 or 1, topic: scrubbing, origin: SyncLabObservation, lab: true}}
      - name: lab_count
        description: Laboratory results, normal or not.
        config: {meta: {unit: results, topic: scrubbing, origin: SyncLabObservation, lab: true}}
      - name: labs_per_year
        description: Laboratory results for each year observed.
        config: {meta: {unit: results a year, topic: scrubbing, origin: SyncLabObservation, lab: true}}
      - name: abnormal_lab_count
        description: Abnormal laboratory results.
        config: {meta: {unit: results, topic: laboratory, origin: SyncLabObservation, lab: true}}
      - name: has_immunizations
        description: Has an immunization.
        config: {meta: {unit: 0 or 1, topic: immunization, origin: SyncImmunization}}
      - name: immunization_count
        description: Vaccine doses in all.
        config: {meta: {unit: doses, topic: immunization, origin: SyncImmunization}}
