# Wide inputs are given as SQL, since dbt would otherwise spell out every column of every row.
unit_tests:
  - name: coverage_counts_answers_and_finds_absent_variables
    model: int_nhanes__coverage
    given:
      - input: ref('stg_nhanes__answers')
        rows: [{variable_id: 1}, {variable_id: 1, blanked_as: missing code}, {variable_id: 1, blanked_as: text}]
      - input: ref('stg_nhanes__variables')
        rows: [{variable_id: 1, feature: asked}, {variable_id: 2, feature: absent}]
    expect:
      rows:
        - {feature: asked, answers: 3, missing_codes: 1, unknown_codes: 0, texts: 1}
        - {feature: absent, answers: 0, missing_codes: 0, unknown_codes: 0, texts: 0}

  - name: skips_imply_answers_but_not_over_a_refusal_or_in_a_cycle_that_did_not_ask
    model: int_nhanes__answers
    given:
      - input: ref('stg_nhanes__rows')
        format: sql
        rows: select *, 'DEMO' as component from (values (1, 'a'), (2, 'a'), (3, 'b')) t(seqn, cycle)
      - input: ref('stg_nhanes__variables')
        format: sql
        rows: |
          from (values
            (1, 'a', 'smoked', false), (2, 'a', 'status', false), (3, 'b', 'smoked', false), (4, 'a', 'pulse', true)
          ) t(variable_id, cycle, feature, is_repeated)
      - input: ref('stg_nhanes__answers')
        format: sql
        rows: |
          select *, null::varchar as text
          from (values (1, 1, 0), (2, 1, 0), (2, 2, null), (3, 3, 0), (9, 1, 0), (1, 4, 60), (1, 4, 70), (1, 4, null))
            t(seqn, variable_id, number)
      - input: ref('int_nhanes__coverage')
        format: sql
        rows: from (values ('a', 'status', 1), ('b', 'status', 0)) t(cycle, feature, answers)
      - input: ref('nhanes_skips')
        format: sql
        rows: from (values ('status', 'smoked', '0', 'never')) t(feature, gate_feature, gate_value, value)
    expect:
      format: csv
      rows: |
        seqn,feature,number,text
        1,smoked,0,
        1,status,,never
        1,pulse,65,
        2,smoked,0,
        2,status,,
        3,smoked,0,

  - name: participants_get_a_column_for_each_answer
    model: int_nhanes__participants
    overrides:
      macros:
        nhanes_seed_columns:
          - {name: sex, config: {meta: {unit: category}}}
          - {name: bmi, config: {meta: {}}}
    given:
      - input: ref('stg_nhanes__rows')
        rows: [{seqn: 1, component: DEMO}, {seqn: 1, component: BMX}, {seqn: 2, component: DEMO}]
      - input: ref('int_nhanes__answers')
        rows: [{seqn: 1, feature: bmi, number: 21.5}, {seqn: 1, feature: sex, text: male}]
    expect:
      rows:
        - {patient_id: "1", sex: male, bmi: 21.5}
        - {patient_id: "2", sex: null, bmi: null}

  - name: weights_pool_by_years_and_count_a_contained_cycle_once
    model: int_nhanes__weights
    given:
      - input: ref('int_nhanes__participants')
        format: sql
        rows: |
          select *, 0 as interview_weight, 0 as raw_four_year_interview_weight, 0 as diet_weight,
            0 as raw_four_year_diet_weight
          from (values
            ('a', 'A', 100, 45, 300, 140), ('b', 'B', 100, 55, null, null), ('j', 'J', 100, null, 240, null),
            ('p', 'P', 100, null, 0, null), ('q', 'P', 0, null, 90, null)
          ) t(patient_id, cycle, exam_weight, raw_four_year_exam_weight, fasting_weight, raw_four_year_fasting_weight)
      - input: ref('nhanes_cycles')
        format: csv
        rows: |
          cycle,years,contained_in,four_year_partner
          A,2,,B
          B,2,,A
          J,2,P,
          P,4,,
    # Examinations span 8 years. Fasting spans 6, and its first cycle has no partner.
    expect:
      format: csv
      rows: |
        patient_id,pooled_exam_weight,scaled_exam_weight,pooled_fasting_weight
        a,22.5,22.5,100
        b,27.5,27.5,0
        j,0,25,0
        p,50,50,0
        q,0,0,60

  - name: drug_names_resolve_to_ingredients
    model: int_nhanes__drugs
    given:
      - input: ref('stg_nhanes__answers')
        format: sql
        rows: |
          from (values (1, 1, 'GLIPIZIDE; METFORMIN HYDROCHLORIDE'), (1, 1, 'MYSTERY'), (1, 2, 'male'), (9, 1, 'GLIPIZIDE'))
            t(seqn, variable_id, text)
      - input: ref('stg_nhanes__variables')
        format: sql
        rows: from (values (1, 'a', 'RX', 'drug'), (2, 'a', 'DEMO', 'category')) t(variable_id, cycle, file, kind)
      - input: ref('stg_nhanes__rows')
        format: sql
        rows: from (values (1, 'a', 'DEMO'), (9, 'a', 'RX')) t(seqn, cycle, component)
      - input: ref('drug_ingredients')
        rows: [{ingredient: glipizide, drug_class: pills}, {ingredient: metformin, drug_class: pills}]
      - input: ref('drug_synonyms')
        rows: []
      - input: ref('drug_classes')
        rows: [{drug_class: pills, topic: diabetes_treatment}]
    expect:
      rows:
        - {patient_id: "1", ingredient: glipizide, topic: diabetes_treatment}
        - {patient_id: "1", ingredient: metformin, topic: diabetes_treatment}
        - {patient_id: "1", ingredient: null, topic: null}

  - name: drug_counts_leave_out_treatment_and_cycles_without_names
    model: int_nhanes__drug_counts
    given:
      - input: ref('int_nhanes__participants')
        format: sql
        rows: |
          from (values ('1', 'a', 1), ('2', 'a', 1), ('3', 'a', null), ('4', 'unnamed', 1))
            t(patient_id, cycle, takes_prescription_drugs)
      - input: ref('int_nhanes__drugs')
        format: csv
        rows: |
          patient_id,cycle,ingredient,drug_class,topic
          1,a,simvastatin,statins,medication
          1,a,lovastatin,statins,medication
          2,a,metformin,biguanides,diabetes_treatment
    expect:
      rows:
        - {patient_id: "1", other_drug_count: 2, other_drug_class_count: 1}
        - {patient_id: "2", other_drug_count: 0, other_drug_class_count: 0}

  - name: derived_features_follow_their_formulas
    model: int_nhanes__derived
    given:
      - input: ref('int_nhanes__participants')
        rows:
          - patient_id: "1"
            waist_cm: 100
            height_cm: 200
            greatest_weight_kg: 120
            reported_weight_kg: 100
            systolic_mmhg: 130
            diastolic_mmhg: 80
            energy_kcal: 0
            fat_g: 0
            raw_drinking_days_per_period: 2
            raw_drinking_periods_per_year: 52
            drinks_per_drinking_day: 3
    expect:
      rows:
        - waist_to_height: 0.5
          greatest_bmi: 30
          weight_lost_kg: 20
          pulse_pressure_mmhg: 50
          fat_energy_share: null
          drinks_per_week: 6
          egfr_ml_min: null

  - name: diagnoses_are_unknown_where_a_question_or_test_is_missing
    model: int_nhanes__diagnoses
    given:
      - input: ref('int_nhanes__participants')
        format: sql
        rows: |
          select *, 1 as was_examined, null::int as told_at_risk_of_diabetes, takes_insulin as takes_diabetes_pills,
            told_stroke * 0 as told_heart_failure, told_heart_failure as told_coronary_heart_disease,
            case when cycle = 'a' then 0 end as told_heart_attack
          from (values
            ('by glucose', 'a', 20, null, 1, 'no', 0, 126, 5.0, 0),
            ('by hba1c', 'a', 50, 0, 1, 'borderline', null, 90, 6.5, 1),
            ('healthy', 'a', 50, 0, 1, 'unsure', 1, 99, 5.6, null),
            ('not fasting', 'a', 50, 0, 0, 'no', 0, 200, 9.0, 0),
            ('not asked', 'b', 50, 0, 1, null, null, 200, 9.0, 1),
            ('pregnant', 'a', 30, 1, 1, 'no', 0, 90, 5.0, 0),
            ('young', 'a', 19, 0, 1, 'no', 0, 90, 5.0, 0)
          ) t(
            patient_id, cycle, age_years, is_pregnant, fasting_weight, diabetes_answer, takes_insulin,
            fasting_glucose_mg_dl, hba1c_percent, told_stroke
          )
      - input: ref('nhanes_thresholds')
        format: csv
        rows: |
          adult_age_years,diabetes_glucose_mg_dl,diabetes_hba1c_percent,prediabetes_glucose_mg_dl,prediabetes_hba1c_percent
          20,126,6.5,100,5.7
    expect:
      format: csv
      rows: |
        patient_id,has_diabetes,tests_prediabetic,is_treated,has_cardiovascular_disease
        by glucose,true,true,false,false
        by hba1c,true,true,false,true
        healthy,false,false,true,
        not fasting,,,false,false
        not asked,,true,,

  - name: cohorts_keep_the_untested_to_score_and_drop_known_cases
    model: int_nhanes__labels
    given:
      - input: ref('int_nhanes__diagnoses')
        format: csv
        rows: |
          patient_id,is_diagnosed,is_treated,is_tested,has_diabetes,tests_diabetic,tests_prediabetic,cycle_has_glucose,has_diabetic_glucose,has_glucose_over_normal
          found,false,false,true,true,true,true,true,true,true
          untested,false,false,false,,,,true,,
          known,true,true,false,,,,true,,
      - input: ref('int_nhanes__participants')
        format: sql
        rows: select unnest(['found', 'untested', 'known']) as patient_id, 'J' as cycle, 1 as stratum, 2 as psu
      - input: ref('int_nhanes__weights')
        rows:
          - {patient_id: found, pooled_fasting_weight: 0, scaled_fasting_weight: 5}
          - {patient_id: untested}
          - {patient_id: known}
      - input: ref('nhanes_cycles')
        rows: [{cycle: J}]
    expect:
      format: csv
      rows: |
        task,patient_id,label,weight,training_weight
        nhanes_diabetes,found,1,,5
        nhanes_diabetes,untested,,,
        nhanes_undiagnosed,found,1,,5
        nhanes_undiagnosed,untested,,,
        nhanes_prediabetes,untested,,,
        nhanes_cvd,found,,,
        nhanes_cvd,untested,,,
        nhanes_cvd,known,,,
        nhanes_told_at_risk,found,,,
        nhanes_told_at_risk,untested,,,
        nhanes_diabetes_paper,found,1,,
        nhanes_diabetes_paper,known,1,,
        nhanes_prediabetes_paper,found,1,,

  - name: features_take_origin_and_topic_from_the_seeds
    model: int_nhanes__features
    given:
      - input: ref('nhanes_variables')
        rows:
          - {feature: hba1c, component: GHB, variables: NEW}
          - {feature: hba1c, component: GHB, variables: OLD}
          - {feature: raw_input, component: GHB, variables: X}
      - input: ref('nhanes_files')
        rows: [{component: GHB, topic: glycemia, is_lab: true}]
      - input: ref('int_nhanes__drugs')
        rows: [{ingredient: metformin, drug_class: biguanides}]
      - input: ref('drug_classes')
        rows: [{drug_class: biguanides, topic: diabetes_treatment}]
    expect:
      rows:
        - {feature: hba1c, origin: "GHB NEW, GHB OLD", topic: glycemia, is_lab: true}
        - {feature: "ingredient:metformin", origin: RXQ_RX, topic: diabetes_treatment, is_lab: false}
        - {feature: "drug_class:biguanides", origin: RXQ_RX, topic: diabetes_treatment, is_lab: false}

  - name: file_rows_are_matched_with_the_demo_file
    model: int_nhanes__file_rows
    given:
      - input: ref('stg_nhanes__rows')
        format: sql
        rows: |
          select *, 'a' as cycle, file as component
          from (values ('DEMO', 2), ('DEMO', 3), ('BMX', 1), ('BMX', 2), ('RX', 3), ('RX', 3), ('RX', 4)) t(file, seqn)
    expect:
      format: csv
      rows: |
        file,row_count,people,orphans,rows_after_last_member,members_after_last_row
        DEMO,2,2,0,0,0
        BMX,2,2,1,0,1
        RX,3,2,1,1,0

  - name: problems_name_the_file_and_the_cause
    model: int_nhanes__problems
    given:
      - input: ref('stg_nhanes__files')
        format: csv
        rows: |
          file,file_name,cycle,component
          DEMO,,a,DEMO
          DEMO_B,DEMO_B.xpt,b,DEMO
          CUT,CUT.xpt,b,BMX
          TWICE,TWICE.xpt,b,DIQ
          OTHER,OTHER.xpt,b,MCQ
          RX,RX.xpt,b,RXQ_RX
      - input: ref('int_nhanes__file_rows')
        format: csv
        rows: |
          file,row_count,people,orphans,rows_after_last_member,members_up_to_last_row,members_after_last_row
          CUT,50,50,0,0,50,50
          TWICE,101,100,0,0,100,0
          OTHER,90,90,90,90,100,0
          RX,300,100,0,0,100,0
      - input: ref('int_nhanes__participants')
        format: sql
        rows: select 'b' as cycle, 3 as raw_release_number
      - input: ref('nhanes_cycles')
        format: sql
        rows: select 'b' as cycle, 2 as release_number
      - input: ref('int_nhanes__coverage')
        format: sql
        rows: select 'RX' as file, 'RXDUSE' as variable, 1 as texts
      - input: ref('nhanes_variables')
        format: sql
        rows: select 'sex' as feature, 'category' as kind
      - input: ref('int_documented_features')
        format: sql
        rows: select 'nhanes' as source, 'sex' as feature, 'kg' as unit
    expect:
      rows:
        - problem: NHANES a has files but no DEMO.xpt, which lists its participants. Add it.
        - problem: "CUT.xpt is cut short: other files of its cycle go on past its last row. Download it again."
        - problem: TWICE.xpt has several rows for one SEQN. Download it again.
        - problem: No SEQN in OTHER.xpt belongs to b. Is it a renamed file of another cycle?
        - problem: "DEMO_B.xpt is not of b: its SDDSRVYR differs. Restore its name."
        - problem: RX.xpt has labels in place of codes in RXDUSE. Use the file as CDC publishes it.
        - problem: The unit of sex must be category exactly when its kind is.

  - name: data_quality_counts_what_was_read_lost_and_missing
    model: int_nhanes__data_quality
    given:
      - input: ref('stg_nhanes__files')
        rows: [{file: BMX, file_name: BMX.xpt, cycle: a}, {file: SLQ, cycle: a}, {file: AUX, file_name: AUX.xpt}]
      - input: ref('int_nhanes__file_rows')
        rows: [{file: BMX, row_count: 10, orphans: 2}]
      - input: ref('int_nhanes__coverage')
        rows:
          - {file: BMX, variable: WT, answers: 9, missing_codes: 3, unknown_codes: 1}
          - {file: BMX, variable: HT, answers: 0}
          - {file: SLQ, variable: HOURS, answers: 0}
      - input: ref('int_nhanes__drugs')
        rows: [{file: RX}, {file: RX, ingredient: aspirin}]
    expect:
      format: csv
      rows: |
        table_name,column_name,outcome,row_count
        BMX,,read,10
        BMX,,orphaned,2
        BMX,WT,blanked,3
        BMX,WT,blanked,1
        BMX,HT,missing,0
        SLQ,,missing,0
        AUX,,ignored,0
        RX,,dropped,1
