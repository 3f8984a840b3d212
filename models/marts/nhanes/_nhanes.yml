models:
  - name: nhanes_codes
    description: >
      One row an NHANES participant and a prescription ingredient or drug class taken in the past month.
      2021-2023 did not release drug names, so it has no rows.
    columns:
      - {name: patient_id, description: "CDC's SEQN, as text."}
      - {name: index_date, description: Always null.}
      - {name: feature, description: "ingredient:NAME or drug_class:NAME."}
      - {name: value, description: "1 for an ingredient, and the number of ingredients for a class."}

  - name: nhanes_prevalence
    description: >
      One row a cycle and a measure: the survey-weighted prevalence of diabetes among tested adults who are not
      pregnant, by the recipe of NCHS Data Brief 516. It is not adjusted for age.
    columns:
      - {name: cycle, description: The survey cycle.}
      - {name: measure, description: "total, diagnosed or undiagnosed."}
      - {name: n, description: Tested adults behind the estimate.}
      - {name: prevalence, description: A share of 1.}
      - {name: standard_error, description: "By Taylor linearisation; null if a stratum has one sampling unit."}

unit_tests:
  - name: a_combination_does_not_count_an_ingredient_twice
    model: nhanes_codes
    given:
      - input: ref('int_nhanes__drugs')
        format: csv
        rows: |
          patient_id,drug_name,ingredient,drug_class
          1,alone,metformin,pills
          1,combined,metformin,pills
          1,combined,glipizide,pills
          1,mystery,,
    expect:
      rows:
        - {feature: "ingredient:metformin", value: 1}
        - {feature: "ingredient:glipizide", value: 1}
        - {feature: "drug_class:pills", value: 2}

  - name: prevalence_is_weighted_and_its_error_keeps_empty_units
    model: nhanes_prevalence
    given:
      - input: ref('int_nhanes__participants')
        format: sql
        rows: |
          select *, 'a' as cycle
          from (values ('1', 1, 1, 1), ('2', 1, 2, 1), ('3', 2, 1, 2), ('child', 2, 2, null))
            t(patient_id, stratum, psu, fasting_weight)
      - input: ref('int_nhanes__diagnoses')
        rows:
          - {patient_id: "1", has_diabetes: true, is_diagnosed: true}
          - {patient_id: "2", has_diabetes: true, is_diagnosed: true}
          - {patient_id: "3", has_diabetes: false, is_diagnosed: false}
    # The units' residuals are 1/8 and 1/8, then -1/4 and 0, so the variance is 0 + (1/4)^2.
    expect:
      rows:
        - {measure: total, n: 3, prevalence: 0.5, standard_error: 0.25}
        - {measure: diagnosed, n: 3, prevalence: 0.5, standard_error: 0.25}
        - {measure: undiagnosed, n: 3, prevalence: 0, standard_error: 0}
