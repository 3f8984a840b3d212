models:
  - name: int_nhanes__problems
    description: One row a fault in the files that must stop the build.
    data_tests: [stop_on_problems]

unit_tests:
  - name: weights_pool_by_years_and_count_a_contained_cycle_once
    model: int_nhanes__weights
    given:
      - input: ref('int_nhanes__participants')
        format: csv
        rows: |
          patient_id,cycle,exam_weight,raw_four_year_exam_weight,fasting_weight,raw_four_year_fasting_weight
          a,1999-2000,100,45,300,140
          b,2001-2002,100,55,,
          j,2017-2018,100,,200,
          p,2017-2020,100,,0,
          q,2017-2020,0,,90,
      - input: ref('nhanes_cycles')
        format: csv
        rows: |
          cycle,years,contained_in,four_year_partner
          1999-2000,2,,2001-2002
          2001-2002,2,,1999-2000
          2017-2018,2,2017-2020,
          2017-2020,4,,
    # Examinations span 8 years. Fasting spans 6, and its first cycle has no partner.
    expect:
      rows:
        - {patient_id: a, pooled_exam_weight: 22.5, scaled_exam_weight: 22.5, pooled_fasting_weight: 100}
        - {patient_id: b, pooled_exam_weight: 27.5, scaled_exam_weight: 27.5, pooled_fasting_weight: 0}
        - {patient_id: j, pooled_exam_weight: 0, scaled_exam_weight: 25, pooled_fasting_weight: 0}
        - {patient_id: p, pooled_exam_weight: 50, scaled_exam_weight: 50, pooled_fasting_weight: 0}
        - {patient_id: q, pooled_exam_weight: 0, scaled_exam_weight: 0, pooled_fasting_weight: 60}
