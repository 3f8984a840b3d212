models:
  - name: pharmacy_codes
    description: >
      One row a patient, an index date and a drug, illness, drug class, prescriber or store of the fills before
      that date. An absent row means 0.
    columns:
      - name: patient_id
        description: The patient's id, in upper case.
      - name: index_date
        description: The first day that the value does not see.
      - name: feature
        description: A family of pharmacy_code_families, a colon, and the level as the input spells it.
      - name: value
        description: In the family's unit.

  - name: pharmacy_patients
    description: One row a patient and an index date, from the fills strictly before that date.
    columns:
      - name: patient_id
        description: The patient's id, in upper case.
      - name: index_date
        description: The first day that the features do not see, and the first of the label year.
      - name: birth_year
        description: Year of birth. Null where unknown.
        config: {meta: {unit: year, topic: demographics, origin: patients}}
      - name: is_birth_year_known
        description: The year of birth is known.
        config: {meta: {unit: 0 or 1, topic: demographics, origin: patients}}
      - name: age_years
        description: The age reached in the calendar year of the day before the index date.
        config: {meta: {unit: years, topic: demographics, origin: patients}}
      - name: is_female
        description: Known to be female.
        config: {meta: {unit: 0 or 1, topic: demographics, origin: patients}}
      - name: is_male
        description: Known to be male.
        config: {meta: {unit: 0 or 1, topic: demographics, origin: patients}}
      - name: postcode
        description: Where the patient lives.
        config: {meta: {unit: category, topic: location, origin: patients}}
      - name: has_prior_diabetes_drug
        description: A diabetes drug was dispensed before the index date.
        config: {meta: {unit: 0 or 1, topic: earlier_drugs, origin: fills}}
      - name: days_since_last_diabetes_fill
        description: Days since the last fill of a diabetes drug. Null without one.
        config: {meta: {unit: days, topic: earlier_drugs, origin: fills}}
      - name: days_since_first_diabetes_fill
        description: Days since the first fill of a diabetes drug. Null without one.
        config: {meta: {unit: days, topic: earlier_drugs, origin: fills}}
      - name: fills
        description: Fills in all history.
        config: {meta: {unit: fills, topic: earlier_fills, origin: fills}}
      - name: fills_last_year
        description: Fills in the last year.
        config: {meta: {unit: fills, topic: earlier_fills, origin: fills}}
      - name: distinct_drugs
        description: Different drugs in all history.
        config: {meta: {unit: drugs, topic: earlier_drugs, origin: fills}}
      - name: distinct_drugs_last_year
        description: Different drugs in the last year.
        config: {meta: {unit: drugs, topic: earlier_drugs, origin: fills}}
      - name: distinct_prescribers
        description: Different prescribers in all history.
        config: {meta: {unit: prescribers, topic: earlier_providers, origin: fills}}
      - name: distinct_stores
        description: Different stores in all history.
        config: {meta: {unit: stores, topic: earlier_providers, origin: fills}}
      - name: fill_days
        description: Days with a fill in all history.
        config: {meta: {unit: days, topic: earlier_fills, origin: fills}}
      - name: days_since_last_fill
        description: Days since the last fill.
        config: {meta: {unit: days, topic: earlier_fills, origin: fills}}
      - name: tenure_days
        description: Days since the first fill.
        config: {meta: {unit: days, topic: earlier_fills, origin: fills}}
      - name: mean_gap_days
        description: Mean gap between consecutive days with a fill. Null without a gap.
        config: {meta: {unit: days, topic: earlier_fills, origin: fills}}
      - name: longest_gap_days
        description: Longest gap between consecutive days with a fill. Null without a gap.
        config: {meta: {unit: days, topic: earlier_fills, origin: fills}}
      - name: gap_sd_days
        description: Sample standard deviation of the gaps between fills. Null without two gaps.
        config: {meta: {unit: days, topic: earlier_fills, origin: fills}}

unit_tests:
  - name: a_row_needs_an_earlier_fill_or_its_own_index_date
    model: pharmacy_patients
    given:
      - input: ref('int_pharmacy__index_dates')
        format: csv
        rows: |
          row_id,patient_id,index_date,is_own_date,birth_year,sex
          1,filled,2016-01-01,false,1950,female
          2,asked,2016-01-01,true,,
          3,neither,2016-01-01,false,,
      - input: ref('int_pharmacy__product_years')
        format: csv
        rows: |
          row_id,drug_id,years_back,fills
          1,1,1,2
          1,1,2,3
          1,2,2,1
          1,,1,1
      - input: ref('int_pharmacy__diabetes_days')
        rows: [{patient_id: filled, dispensed_on: 2015-12-31}, {patient_id: asked, dispensed_on: 2016-01-01}]
      - input: ref('int_pharmacy__providers')
        rows: []
      - input: ref('int_pharmacy__timing')
        rows: []
    expect:
      format: csv
      rows: |
        patient_id,age_years,is_female,has_prior_diabetes_drug,fills,fills_last_year,distinct_drugs,distinct_drugs_last_year
        filled,65,1,1,7,3,2,1
        asked,,0,0,0,0,0,0

  - name: codes_cover_each_window_and_share_out_the_stores
    model: pharmacy_codes
    given:
      - input: ref('pharmacy_patients')
        rows: []
      - input: ref('int_pharmacy__index_dates')
        rows: [{row_id: 1}]
      - input: ref('int_pharmacy__products')
        rows: [{product_id: 1, drug_id: 1, drug: x}]
      - input: ref('int_pharmacy__product_groups')
        rows: [{product_id: 1, group_id: 1, kind: illness, name: lipids}]
      - input: ref('int_pharmacy__product_years')
        rows: [{row_id: 1, product_id: 1, drug_id: 1, years_back: 3, fills: 1, half_year_fills: 0}]
      - input: ref('int_pharmacy__providers')
        format: csv
        rows: |
          row_id,prescriber_id,store_id,fills
          1,p,a,1
          1,p,b,3
          1,p,,4
    expect:
      rows:
        - {feature: "drug:x", value: 0.6931471805599453}
        - {feature: "drug_year_3:x", value: 0.6931471805599453}
        - {feature: "illness:lipids", value: 0.6931471805599453}
        - {feature: "prescriber:p", value: 1}
        - {feature: "store:a", value: 0.25}
        - {feature: "store:b", value: 0.75}
