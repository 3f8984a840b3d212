models:
  - name: nhanes_screening_rules
    description: >
      One row an adult: the ADA / CDC risk test and the USPSTF 2021 criteria. A part is null where the cycle did not
      ask or the person did not answer.
    columns:
      - {name: patient_id, description: "CDC's SEQN, as text."}
      - {name: index_date, description: Always null.}
      - {name: ada_age_points, description: "1, 2 and 3 from 40, 50 and 60 years."}
      - {name: ada_sex_points, description: 1 for a man.}
      - {name: ada_gestational_points, description: "1 for diabetes in a pregnancy, asked from 2007 to 2020."}
      - {name: ada_family_points, description: "1 for a parent or sibling with diabetes, asked until 2020."}
      - {name: ada_blood_pressure_points, description: 1 if ever told of high blood pressure.}
      - {name: ada_inactivity_points, description: 1 for neither vigorous nor moderate activity in leisure time.}
      - name: ada_bmi_points
        description: 1, 2 and 3 from a self-reported BMI of 25, 30 and 40. For Asian adults, known from 2011, 1 from 23.
      - {name: ada_score, description: "The sum of the seven parts, where a null part scores none."}
      - {name: ada_is_flagged, description: The score is 5 or more.}
      - {name: ada_measured_bmi_points, description: "The points for measured BMI, else for self-reported."}
      - {name: ada_measured_score, description: The score with those points for BMI.}
      - {name: ada_measured_is_flagged, description: That score is 5 or more.}
      - {name: uspstf_age_points, description: 1 for an age of 35 to 70.}
      - {name: uspstf_bmi_points, description: "1 for a BMI of 25 or more: measured, else self-reported."}
      - {name: uspstf_score, description: "1 if both parts hold, 0 if either fails, else null."}
      - {name: uspstf_is_flagged, description: Both parts hold.}

unit_tests:
  - name: rules_score_each_band_from_its_lower_edge
    model: nhanes_screening_rules
    given:
      - input: ref('nhanes_patients')
        format: csv
        rows: |
          patient_id,age_years,sex,is_asian,reported_bmi,bmi,had_gestational_diabetes,has_family_diabetes,told_high_blood_pressure,does_vigorous_recreation,does_moderate_recreation
          child,19,male,0,30,30,0,1,1,0,0
          all_parts,60,female,0,40,39.9,1,1,1,0,0
          asian,40,male,1,23,23,0,1,1,1,0
          not_asian,39,male,,23,25,0,1,1,0,1
          unasked,70,female,,,,,,0,0,
          over_70,71,female,0,30,,0,0,0,1,
      - input: ref('nhanes_thresholds')
        rows: [{adult_age_years: 20}]
      # With no rows given, a seed is used as it is.
      - input: ref('nhanes_rule_bands')
    expect:
      format: csv
      rows: |
        patient_id,ada_gestational_points,ada_inactivity_points,ada_bmi_points,ada_score,ada_is_flagged,ada_measured_score,uspstf_score
        all_parts,1,1,3,10,true,9,1
        asian,0,0,1,5,true,5,0
        not_asian,0,0,0,3,false,4,1
        unasked,,,,3,false,3,
        over_70,0,0,2,5,true,5,0
