# A seed that is given no rows is used as it is.
unit_tests:
  - name: a_set_lacks_a_table_with_no_file_or_a_main_one_that_reaches_nobody
    model: int_practice_fusion__sets
    given:
      - input: ref('stg_practice_fusion__patients')
        format: csv
        rows: |
          patient_id,kaggle_set
          a,training
          b,test
      - input: ref('stg_practice_fusion__files')
        format: csv
        rows: |
          table_name,needed_to_score,kaggle_set,source_file
          SyncDiagnosis,always,training,1
          SyncDiagnosis,always,test,2
          SyncPrescription,if trained on,training,3
          SyncTranscriptDiagnosis,if trained on,,
          SyncCondition,never,,4
      - input: ref('stg_practice_fusion__diagnoses')
        format: csv
        rows: |
          patient_id
          a
          nobody
      - {input: ref('stg_practice_fusion__visits'), rows: []}
      - {input: ref('stg_practice_fusion__medications'), rows: []}
    expect:
      format: csv
      rows: |
        kaggle_set,table_name,is_present,prevents_scoring
        training,SyncDiagnosis,true,false
        test,SyncDiagnosis,false,true
        training,SyncPrescription,true,false
        test,SyncPrescription,false,true
        training,SyncTranscriptDiagnosis,false,false
        test,SyncTranscriptDiagnosis,false,false
        training,SyncCondition,true,false
        test,SyncCondition,true,false

  - name: readings_are_checked_against_ranges_the_patient_and_each_other
    model: int_practice_fusion__visits
    given:
      - input: ref('practice_fusion_limits')
      - input: ref('stg_practice_fusion__visits')
        format: csv
        rows: |
          patient_id,visit_year,height_in,weight_lb,bmi,systolic_mmhg,diastolic_mmhg,temperature_f
          a,2009,70,200,28.7,120,80,98.6
          a,2010,0.5,196,549746,120,990,36.2
          a,2011,70,0,0,80,120,
          a,0,60,300,0,,,
          b,2012,70,100,31.6,,,
          b,2011,178,100,31.6,,,
    # The recorded BMI shows that b's weights are in kilograms.
    expect:
      format: csv
      rows: |
        patient_id,visit_year,height_in,weight_lb,bmi,systolic_mmhg,diastolic_mmhg,temperature_f
        a,2009,70,200,28.70,120,80,98.6
        a,2010,,196,28.12,120,,
        a,2011,70,,,,,
        a,,,,,,,
        b,2012,70,,,,,
        b,2011,,,,,,

  - name: vitals_are_summarised_overall_and_in_the_last_year
    model: int_practice_fusion__vitals
    given:
      - input: ref('int_practice_fusion__visits')
        format: csv
        rows: |
          patient_id,visit_year,weight_lb
          a,2009,200
          a,2010,
          a,2011,206
          a,2011,214
          a,,190
          b,2012,150
    expect:
      format: csv
      rows: |
        patient_id,range_weight_lb,last_year_min_weight_lb,median_weight_lb,trend_weight_lb,visit_count,years_observed
        a,24,206,203,5,5,3
        b,0,150,150,,1,1

  - name: codes_are_read_in_any_spelling_and_diabetes_is_in_no_other_family
    model: int_practice_fusion__icd9_codes
    given:
      - input: ref('practice_fusion_diagnosis_families')
        format: csv
        rows: |
          family,first_code,last_code,topic
          infectious,001,139,diagnosis
          nerves,350,359,diagnosis
          renal,580,589,diagnosis
          services,V01,V91,diagnosis
          complications,357.2,357.2,diabetes_diagnosis
          diabetes,250,250,diabetes_diagnosis
          insulin,V58.67,V58.67,diabetes_diagnosis
      - input: ref('stg_practice_fusion__diagnoses')
        format: csv
        rows: |
          written_code
          002.0
          38.9
          585.
          589.9
          v58.69
          v5867
          357.2
          357.4
          25000
          E11.9
          E119
          unknown
    expect:
      format: csv
      rows: |
        written_code,stem,family,is_diabetes,is_icd10
        002.0,002,infectious,false,false
        38.9,038,infectious,false,false
        585.,585,renal,false,false
        589.9,589,renal,false,false
        v58.69,V58,services,false,false
        v5867,V58.67,insulin,true,false
        357.2,357.2,complications,true,false
        357.4,357,nerves,false,false
        25000,250,diabetes,true,false
        E11.9,,,false,true
        E119,,,false,true
        unknown,,,false,false

  - name: a_combination_with_a_diabetes_drug_keeps_only_that_drug
    model: int_practice_fusion__drugs
    given:
      - input: ref('stg_practice_fusion__medications')
        format: csv
        rows: |
          drug_name
          Juvisync (simvastatin-sitaGLIPtin) oral tablet
          Unheard-of
      - input: ref('stg_practice_fusion__allergies')
        format: csv
        rows: |
          drug_name
          Zocor
      - input: ref('drug_ingredients')
        format: csv
        rows: |
          ingredient,drug_class
          simvastatin,statins
          sitagliptin,gliptins
      - input: ref('drug_synonyms')
        format: csv
        rows: |
          synonym,ingredient
          zocor,simvastatin
      - input: ref('drug_classes')
        format: csv
        rows: |
          drug_class,topic
          statins,medication
          gliptins,diabetes_treatment
    expect:
      format: csv
      rows: |
        drug_name,ingredient,is_diabetes
        Juvisync (simvastatin-sitaGLIPtin) oral tablet,sitagliptin,true
        Zocor,simvastatin,false

  - name: a_medication_counts_if_named_and_not_for_diabetes
    model: int_practice_fusion__medications
    given:
      - input: ref('stg_practice_fusion__medications')
        format: csv
        rows: |
          medication_key,drug_name
          1,Lotrel
          2,Metformin
          3,Unheard-of
          4,
      - input: ref('int_practice_fusion__drugs')
        format: csv
        rows: |
          drug_name,ingredient,is_diabetes
          Lotrel,amlodipine,false
          Lotrel,benazepril,false
          Metformin,metformin,true
      - input: ref('stg_practice_fusion__visit_medications')
        format: csv
        rows: |
          visit_key,medication_key
          7,1
          7,1
          8,1
      - input: ref('stg_practice_fusion__visits')
        format: csv
        rows: |
          visit_key
          7
    expect:
      format: csv
      rows: |
        medication_key,visit_count,is_classed,is_counted
        1,1,true,true
        2,0,true,false
        3,0,false,true
        4,0,false,false

  - name: a_diagnosis_is_scored_by_duration_acuteness_and_being_current
    model: int_practice_fusion__diagnoses
    given:
      - input: ref('practice_fusion_limits')
      - input: ref('stg_practice_fusion__diagnoses')
        format: csv
        rows: |
          diagnosis_key,patient_id,written_code,start_year,stop_year,is_acute
          1,a,401,2010,,false
          2,b,401,0,,true
          3,c,401,2009,2010,false
          4,d,401,2011,2009,true
          5,e,junk,2011,,true
      - input: ref('int_practice_fusion__icd9_codes')
        format: csv
        rows: |
          written_code,stem,family
          401,401,circulatory
          401,401,hypertension
          junk,,
      - input: ref('int_practice_fusion__medications')
        format: csv
        rows: |
          diagnosis_key,is_counted
          1,true
          1,true
          2,false
      - input: ref('stg_practice_fusion__visit_diagnoses')
        format: csv
        rows: |
          visit_key,diagnosis_key
          7,1
          8,2
      - input: ref('stg_practice_fusion__visits')
        format: csv
        rows: |
          visit_key
          7
    # 1 + ln 3; 1 x 2; (1 + ln 2) / 2; 1 x 2 / 2.
    expect:
      format: csv
      rows: |
        patient_id,duration_years,score,is_treated,visit_count
        a,2,2.0986,true,1
        b,,2,false,0
        c,1,0.8466,false,0
        d,,1,false,0

  - name: allergy_terms_match_whatever_their_case_and_spacing
    model: int_practice_fusion__allergies
    given:
      - input: ref('practice_fusion_limits')
      - input: ref('practice_fusion_allergy_terms')
      - input: ref('stg_practice_fusion__allergies')
        format: csv
        rows: |
          allergy_key,allergen,reaction,severity,start_year,drug_name
          1,Latex  (Contact),RASH - localized,Modest,2000,
          2,Medication,Sneezing,,0,Metformin
      - input: ref('int_practice_fusion__drugs')
        format: csv
        rows: |
          drug_name,is_diabetes
          Metformin,true
      - input: ref('stg_practice_fusion__visit_allergies')
        format: csv
        rows: |
          visit_key,allergy_key
          7,1
    expect:
      format: csv
      rows: |
        allergen,allergen_family,reaction,reaction_system,severity,duration_years,visit_count,is_diabetes
        latex_contact,contact,rash_localized,skin,3,12,1,false
        medication,drug,,,,,0,true

  - name: a_test_takes_its_panel_s_group_unless_it_is_glucose
    model: int_practice_fusion__labs
    given:
      - input: ref('practice_fusion_lab_groups')
      - input: ref('stg_practice_fusion__lab_results')
        format: csv
        rows: |
          lab_result_key,patient_id
          1,a
      - input: ref('stg_practice_fusion__lab_panels')
        format: csv
        rows: |
          lab_panel_key,lab_result_key,panel_name
          1,1,Comp. Metabolic Panel (14)
          2,1,Hemoglobin A1c
          3,1,Result
          4,9,Lipid Panel
      - input: ref('stg_practice_fusion__lab_observations')
        format: csv
        rows: |
          lab_panel_key,test_name
          1,Potassium
          1,"Glucose, Serum"
          2,Hemoglobin
          3,TSH
          3,Note:
          4,Triglyceride
    expect:
      format: csv
      rows: |
        lab_group,is_diabetes
        metabolic_panel,false
        glucose,true
        glucose,true
        thyroid,false
        other,false

  - name: contradictory_smoking_records_are_settled_by_rule
    model: int_practice_fusion__smoking
    given:
      - input: ref('practice_fusion_limits')
      - input: ref('practice_fusion_smoking_levels')
        format: csv
        rows: |
          description,precedence,smoking_detail,smoking_status,is_smoker,has_amount
          Current status unknown,0,,,,false
          Not a current tobacco user,1,not now,,false,true
          0 cigarettes per day (non-smoker or less than 100 in lifetime),2,never,never,false,true
          0 cigarettes per day (previous smoker),3,former,former,false,true
          Current Tobacco user,4,amount unknown,current,true,false
          Up to 1 pack per day,6,up to 1 pack,current,true,true
          1-2 packs per day,7,1 to 2 packs,current,true,true
      - input: ref('stg_practice_fusion__smoking_statuses')
        format: csv
        rows: |
          smoking_status_key,description
          0,Current status unknown
          1,Not a current tobacco user
          2,0 cigarettes per day (non-smoker or less than 100 in lifetime)
          3,0 cigarettes per day (previous smoker)
          4,Current Tobacco user
          6,Up to 1 pack per day
          7,1-2 packs per day
      - input: ref('stg_practice_fusion__patient_smoking_statuses')
        format: csv
        rows: |
          patient_id,smoking_status_key,effective_year
          both,2,2011
          both,3,2011
          quit,6,2010
          quit,2,2011
          less,7,2010
          less,6,2011
          less,0,2012
          vague,7,2010
          vague,4,2011
          same_year,6,2011
          same_year,1,2011
          not_now,1,2011
          unlisted,99,2011
    expect:
      format: csv
      rows: |
        patient_id,smoking_detail,smoking_status,is_smoker,has_cut_smoking,unknown_records
        both,former,former,0,0,0
        quit,former,former,0,1,0
        less,up to 1 pack,current,1,1,0
        vague,amount unknown,current,1,0,0
        same_year,up to 1 pack,current,1,0,0
        not_now,not now,,0,0,0
        unlisted,,,,,1

  - name: the_cohort_has_a_medication_and_the_test_set_no_label
    model: int_practice_fusion__labels
    given:
      - input: ref('int_practice_fusion__sets')
        format: csv
        rows: |
          kaggle_set,table_name,prevents_scoring
          test,SyncMedication,true
          test,SyncAllergy,false
      - input: ref('practice_fusion_patients')
        format: csv
        rows: |
          patient_id,practice_id,kaggle_set,medication_count
          a,p,training,2
          b,p,training,0
          c,q,test,
      - input: ref('stg_practice_fusion__patients')
        format: csv
        rows: |
          patient_id,has_diabetes
          a,false
          b,true
          c,true
    expect:
      format: csv
      rows: |
        task,patient_id,label,fold_group,not_scored_because
        practice_fusion_diabetes,a,0,p,
        practice_fusion_diabetes,c,,q,the test set lacks SyncMedication
        practice_fusion_diabetes_paper,a,0,p,
        practice_fusion_diabetes_paper,b,1,p,

  - name: each_code_takes_the_topic_of_its_level
    model: int_practice_fusion__features
    given:
      - input: ref('practice_fusion_diagnosis_families')
        format: csv
        rows: |
          family,first_code,last_code,topic
          diabetes,250,250,diabetes_diagnosis
      - input: ref('int_practice_fusion__icd9_codes')
        format: csv
        rows: |
          stem,family
          250,diabetes
      - input: ref('practice_fusion_lab_groups')
        format: csv
        rows: |
          lab_group,topic
          glucose,glycemia
      - input: ref('int_practice_fusion__visits')
        format: csv
        rows: |
          specialty
          Podiatry
          podiatry
      - {input: ref('drug_classes'), rows: []}
      - {input: ref('practice_fusion_allergy_terms'), rows: []}
      - {input: ref('int_practice_fusion__drugs'), rows: []}
      - {input: ref('stg_practice_fusion__immunizations'), rows: []}
    expect:
      format: csv
      rows: |
        feature,topic,is_lab
        icd9:250,diabetes_diagnosis,false
        diagnoses:diabetes,diabetes_diagnosis,false
        acute_diagnoses:diabetes,diabetes_diagnosis,false
        diagnosis_score:diabetes,diabetes_diagnosis,false
        abnormal_labs:glucose,glycemia,true
        specialty:Podiatry,visits,false
        specialty:podiatry,visits,false

  - name: broken_keys_and_labels_are_named_with_their_file
    model: int_practice_fusion__problems
    given:
      - input: ref('practice_fusion_limits')
      - input: ref('stg_practice_fusion__files')
        format: csv
        rows: |
          table_name,kaggle_set,source_file
          SyncPatient,training,x
          SyncAllergy,test,y
      - input: ref('stg_practice_fusion__patients')
        format: csv
        rows: |
          patient_id,kaggle_set,has_diabetes,source_file
          a,training,true,x
          a,training,,x
          ,training,true,x
      - {input: ref('stg_practice_fusion__visits'), rows: []}
      - {input: ref('stg_practice_fusion__diagnoses'), rows: []}
      - {input: ref('stg_practice_fusion__medications'), rows: []}
      - {input: ref('stg_practice_fusion__prescriptions'), rows: []}
      - {input: ref('stg_practice_fusion__allergies'), rows: []}
      - {input: ref('stg_practice_fusion__immunizations'), rows: []}
      - {input: ref('stg_practice_fusion__lab_results'), rows: []}
      - {input: ref('stg_practice_fusion__lab_panels'), rows: []}
      - {input: ref('stg_practice_fusion__lab_observations'), rows: []}
      - {input: ref('int_practice_fusion__icd9_codes'), rows: []}
    expect:
      format: csv
      rows: |
        problem
        x has a DMIndicator that is missing. Each must be 0 or 1.
        x has a row with no PatientGuid. Remove or mend it.
        "x has a duplicate PatientGuid, in this file or another. Each must be unique."
        "Practice Fusion's test_SyncPatient is missing, and lists the patients. Add it."

  - name: orphans_zeros_and_missing_tables_are_counted
    model: int_practice_fusion__data_quality
    given:
      - input: ref('practice_fusion_limits')
      - input: ref('int_practice_fusion__sets')
        format: csv
        rows: |
          kaggle_set,table_name,is_present
          test,SyncAllergy,false
      - input: ref('stg_practice_fusion__patients')
        format: csv
        rows: |
          patient_id
          a
      - input: ref('stg_practice_fusion__visits')
        format: csv
        rows: |
          patient_id,visit_year,weight_lb
          a,0,0
          a,2011,1771
          nobody,2011,150
      - input: ref('int_practice_fusion__visits')
        format: csv
        rows: |
          weight_lb
          150
      - {input: ref('stg_practice_fusion__files'), rows: []}
      - {input: ref('stg_practice_fusion__diagnoses'), rows: []}
      - {input: ref('stg_practice_fusion__medications'), rows: []}
      - {input: ref('stg_practice_fusion__prescriptions'), rows: []}
      - {input: ref('stg_practice_fusion__allergies'), rows: []}
      - {input: ref('stg_practice_fusion__immunizations'), rows: []}
      - {input: ref('stg_practice_fusion__lab_results'), rows: []}
      - {input: ref('stg_practice_fusion__lab_panels'), rows: []}
      - {input: ref('stg_practice_fusion__lab_observations'), rows: []}
      - {input: ref('stg_practice_fusion__patient_conditions'), rows: []}
      - {input: ref('stg_practice_fusion__conditions'), rows: []}
      - {input: ref('stg_practice_fusion__patient_smoking_statuses'), rows: []}
      - {input: ref('stg_practice_fusion__visit_allergies'), rows: []}
      - {input: ref('stg_practice_fusion__visit_diagnoses'), rows: []}
      - {input: ref('stg_practice_fusion__visit_medications'), rows: []}
      - {input: ref('int_practice_fusion__diagnoses'), rows: []}
      - {input: ref('int_practice_fusion__medications'), rows: []}
      - {input: ref('int_practice_fusion__labs'), rows: []}
      - {input: ref('int_practice_fusion__smoking'), rows: []}
      - {input: ref('int_practice_fusion__allergies'), rows: []}
      - {input: ref('practice_fusion_patients'), rows: []}
    expect:
      format: csv
      rows: |
        table_name,column_name,outcome,row_count
        SyncAllergy,,missing,0
        SyncTranscript,patient_id,orphaned,1
        SyncTranscript,visit_year,blanked,1
        SyncTranscript,weight_lb,blanked,1
        SyncTranscript,weight_lb,blanked,1
