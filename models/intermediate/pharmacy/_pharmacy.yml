models:
  - name: int_pharmacy__problems
    description: One row a fault in the files that must stop the build.
    data_tests: [stop_on_problems]

unit_tests:
  - name: tally_counts_fills_once_for_a_patient_with_two_rows
    model: int_pharmacy__fill_tally
    given:
      - input: ref('stg_pharmacy__settings')
        rows: [{datathon_last_training_patient: 5}]
      - input: ref('stg_pharmacy__patients')
        rows: [{patient_id: "6", patient_number: 6}, {patient_id: "6", patient_number: 6}]
      - input: ref('stg_pharmacy__fills')
        rows: [{patient_id: "6", drug: x}, {patient_id: "6", drug: x}, {patient_id: "7"}]
    expect:
      rows:
        - {has_drug: true, is_patient_known: true, is_datathon_test_patient: true, fills: 2}
        - {has_drug: false, is_patient_known: false, is_datathon_test_patient: null, fills: 1}

  - name: extract_ends_with_the_last_week_and_not_with_a_mistyped_year
    model: int_pharmacy__extract
    given:
      - input: ref('stg_pharmacy__settings')
        rows: [{is_datathon: true, stray_gap_days: 366, stray_share: 0.01, datathon_test_observed_until: 2015-12-31}]
      - input: ref('int_pharmacy__fill_tally')
        format: csv
        rows: |
          dispensed_on,is_datathon_test_patient,fills
          2001-01-07,false,1
          2015-12-27,true,100
          2016-12-25,false,100
          2106-01-03,false,1
    expect:
      rows: [{ends_on: 2016-12-31, test_patients_observed_until: 2015-12-31}]

  - name: index_dates_default_to_the_end_and_a_year_before
    model: int_pharmacy__index_dates
    given:
      - input: ref('stg_pharmacy__settings')
        rows: [{unknown_birth_year: 1900, datathon_last_training_patient: 5}]
      - input: ref('int_pharmacy__extract')
        rows: [{ends_on: 2016-12-31, is_end_given: false, test_patients_observed_until: 2015-12-31}]
      - input: ref('stg_pharmacy__patients')
        format: csv
        rows: |
          patient_id,patient_number,birth_year,index_date,observed_until
          default,,1900,,
          enrolled,,1950,2016-03-01,9999-12-31
          left,,2020,2015-06-01,2015-08-31
          test,6,,2016-01-01,
    expect:
      format: csv
      rows: |
        patient_id,index_date,label_year_ends_on,observed_until,birth_year
        default,2016-01-01,2016-12-31,2016-12-31,
        default,2017-01-01,2017-12-31,2016-12-31,
        enrolled,2016-03-01,2017-02-28,2016-12-31,1950
        left,2015-06-01,2016-05-31,2015-08-31,
        test,2016-01-01,2016-12-31,2015-12-31,

  - name: products_take_the_fills_own_atc_code_before_the_look_ups
    model: int_pharmacy__products
    given:
      - input: ref('stg_pharmacy__fills')
        rows: [{drug: a, atc_code: a10ba02}, {drug: a}, {drug: b, atc_code: UNKNOWN}]
      - input: ref('stg_pharmacy__drugs')
        rows: [{drug_key: A, name: Aye, atc_code: C10}, {drug_key: A, illness: Lipids}]
    expect:
      rows:
        - {drug_id: 1, name: Aye, atc_code: A10BA02}
        - {drug_id: 1, name: Aye, atc_code: C10}
        - {drug_id: 2, name: b, atc_code: null}

  - name: illness_comes_from_the_look_up_then_the_atc_code_then_the_name
    model: int_pharmacy__product_groups
    given:
      - input: ref('int_pharmacy__products')
        format: csv
        rows: |
          product_id,drug,drug_name,atc_code
          1,one,metformin,A10BA02
          2,two,metformin,C10AA05
          3,three,metformin 500mg,
          4,four,metformin,V07
          5,five,other,
      - input: ref('stg_pharmacy__drugs')
        rows: [{drug_key: ONE, illness: PCOS}, {drug_key: FIVE, illness: Type-2 Diabetes}]
      - input: ref('pharmacy_illnesses')
        format: csv
        rows: |
          illness,kind,term
          diabetes,atc,A10
          diabetes,name,type 2 diabetes
          lipids,atc,C10
      - input: ref('drug_ingredients')
        rows: [{ingredient: metformin, drug_class: biguanides}]
      - input: ref('drug_synonyms')
        rows: []
      - input: ref('drug_classes')
        rows: [{drug_class: biguanides, illness: diabetes}]
    expect:
      format: csv
      rows: |
        product_id,kind,name
        1,illness,PCOS
        2,illness,lipids
        3,illness,diabetes
        5,illness,diabetes
        1,drug_class,biguanides
        2,drug_class,biguanides
        3,drug_class,biguanides
        4,drug_class,biguanides

  - name: history_stops_before_the_index_date_and_counts_years_back_from_it
    model: int_pharmacy__history
    given:
      - input: ref('int_pharmacy__index_dates')
        rows: [{row_id: 1, patient_id: p, index_date: 2016-03-15, half_year_before: 2015-09-15}]
      - input: ref('int_pharmacy__products')
        rows: [{product_id: 1}]
      - input: ref('stg_pharmacy__fills')
        format: csv
        rows: |
          patient_id,dispensed_on,store_id
          p,2016-03-15,a
          p,2016-03-14,b
          p,2015-09-15,c
          p,2015-09-14,d
          p,2015-03-15,e
          p,2015-03-14,f
    expect:
      format: csv
      rows: |
        store_id,years_back,is_in_last_half_year
        b,1,true
        c,1,true
        d,1,false
        e,1,false
        f,2,false

  - name: gaps_lie_between_days_with_a_fill
    model: int_pharmacy__timing
    given:
      - input: ref('int_pharmacy__providers')
        rows: []
      - input: ref('int_pharmacy__index_dates')
        rows: [{row_id: 1, patient_id: p, index_date: 2016-01-02}, {row_id: 2, patient_id: p, index_date: 2016-01-20}]
      - input: ref('stg_pharmacy__fills')
        format: csv
        rows: |
          patient_id,dispensed_on
          p,2016-01-01
          p,2016-01-01
          p,2016-01-02
          p,2016-01-06
          p,2016-01-13
          p,2016-01-20
    expect:
      format: csv
      rows: |
        row_id,fill_days,days_since_last_fill,tenure_days,mean_gap_days,longest_gap_days,gap_sd_days
        1,1,1,1,,,
        2,4,7,19,4,7,3

  - name: label_covers_one_whole_observed_year_from_the_index_date
    model: int_pharmacy__labels
    given:
      - input: ref('int_pharmacy__index_dates')
        format: csv
        rows: |
          row_id,patient_id,index_date,label_year_ends_on,observed_until,is_own_date
          1,first,2016-01-01,2016-12-31,2016-12-31,false
          2,last,2016-01-01,2016-12-31,2016-12-31,false
          3,outside,2016-01-01,2016-12-31,2017-12-31,false
          4,cut,2016-01-01,2016-12-31,2016-12-30,false
          5,cut,2017-01-01,2017-12-31,2016-12-30,false
      - input: ref('pharmacy_patients')
        format: csv
        rows: |
          patient_id,index_date
          first,2016-01-01
          last,2016-01-01
          outside,2016-01-01
          cut,2016-01-01
          cut,2017-01-01
      - input: ref('int_pharmacy__diabetes_days')
        format: csv
        rows: |
          patient_id,dispensed_on
          first,2016-01-01
          last,2016-12-31
          outside,2015-12-31
          outside,2017-01-01
          cut,2016-06-01
    expect:
      format: csv
      rows: |
        patient_id,label,not_scored_because
        first,1,
        last,1,
        outside,0,
        cut,,
        cut,,observation ended before the index date

  - name: a_patient_repeats_only_to_give_another_index_date
    model: int_pharmacy__problems
    given:
      - input: ref('stg_pharmacy__files')
        rows: [{holds: patients, source_file: p.csv}, {holds: fills, source_file: f.csv}]
      - input: ref('int_pharmacy__fill_tally')
        rows: [{is_patient_known: false}]
      - input: ref('stg_pharmacy__patients')
        format: csv
        rows: |
          patient_id,index_date,sex,source_file
          A,2015-01-01,male,p.csv
          A,2016-01-01,male,p.csv
          B,2015-01-01,male,p.csv
          B,2016-01-01,female,q.csv
    expect:
      rows:
        - problem: pharmacy/p.csv has patient B, and so has q.csv. Keep one row a patient, or one for each index_date.
        - problem: No patient_id of pharmacy/f.csv is in p.csv. Write the ids alike in both.

  - name: a_diabetes_day_follows_the_fills_own_atc_code
    model: int_pharmacy__diabetes_days
    given:
      - input: ref('int_pharmacy__products')
        rows: [{product_id: 1, drug: x, fill_atc_code: A10}, {product_id: 2, drug: x}]
      - input: ref('int_pharmacy__product_groups')
        rows: [{product_id: 1, kind: illness, name: diabetes}, {product_id: 2, kind: illness, name: lipids}]
      - input: ref('stg_pharmacy__fills')
        rows: [{patient_id: a, drug: x, atc_code: A10}, {patient_id: a, drug: x, atc_code: A10}, {patient_id: b, drug: x}]
    expect:
      rows: [{patient_id: a}]

  - name: a_code_is_described_by_its_family_and_its_drugs_name
    model: int_pharmacy__features
    given:
      - input: ref('pharmacy_codes')
        rows: [{feature: "drug_year_12:7"}, {feature: "store:7"}, {feature: "store:a:b"}]
      - input: ref('int_pharmacy__products')
        rows: [{drug: "7", name: Aspirin}]
      - input: ref('pharmacy_code_families')
        rows: [{family: drug_year_, level: drug, description: Year YEARS}, {family: store, level: store, description: At}]
    expect:
      rows: [{description: "Year 12: Aspirin."}, {description: "At: 7."}, {description: "At: a:b."}]

  - name: fills_are_counted_by_product_and_year
    model: int_pharmacy__product_years
    given:
      - input: ref('int_pharmacy__history')
        format: sql
        rows: |
          select 1 as row_id, 7 as product_id, 7 as drug_id, *
          from (values (1, true), (1, false), (2, false)) t(years_back, is_in_last_half_year)
    expect:
      rows: [{years_back: 1, fills: 2, half_year_fills: 1}, {years_back: 2, fills: 1, half_year_fills: 0}]

  - name: a_fill_counts_for_whichever_provider_is_known
    model: int_pharmacy__providers
    given:
      - {input: ref('int_pharmacy__product_years'), format: sql, rows: select 1 as row_id}
      - input: ref('int_pharmacy__history')
        format: sql
        rows: select 1 as row_id, * from (values ('p', null), ('p', null), (null, 's'), (null, null)) t(prescriber_id, store_id)
    expect:
      rows: [{prescriber_id: p, store_id: null, fills: 2}, {prescriber_id: null, store_id: s, fills: 1}]

  - name: losses_are_counted_and_zeros_left_out
    model: int_pharmacy__data_quality
    given:
      - input: ref('stg_pharmacy__files')
        format: sql
        rows: select 'f.csv' as source_file, 'drug' as column_name, 9 as rows_read, 0 as rows_skipped, 0 as unreadable_values
      - input: ref('stg_pharmacy__patients')
        format: sql
        rows: select 'p.csv' as source_file, 'A' as patient_id, 1900 as birth_year
      - input: ref('int_pharmacy__fill_tally')
        format: sql
        rows: |
          from (values (date '2020-01-01', true, false, 4), (null, true, true, 3), (date '2020-01-01', false, true, 2))
            t(dispensed_on, has_drug, is_patient_known, fills)
      - input: ref('int_pharmacy__extract')
        format: sql
        rows: select date '2020-12-31' as ends_on
      - input: ref('int_pharmacy__index_dates')
        format: sql
        rows: select 'A' as patient_id, date '2021-01-01' as index_date, null::integer as birth_year
      - input: ref('int_pharmacy__labels')
        format: sql
        rows: select 't' as task, 'A' as patient_id, date '2021-01-01' as index_date, 1 as label
      - input: ref('int_pharmacy__features')
        format: sql
        rows: select unnest(['drug:Co-Codamol', 'drug:cocodamol', 'drug:aspirin']) as feature
      - input: ref('int_pharmacy__products')
        format: sql
        rows: select 1 as product_id, 'aspirin' as drug, null::varchar as atc_code
      - input: ref('int_pharmacy__product_groups')
        format: sql
        rows: select 1 as product_id
    expect:
      format: csv
      rows: |
        table_name,column_name,outcome,row_count
        f.csv,,read,9
        patients,birth_year,blanked,1
        fills,patient_id,orphaned,4
        fills,dispensed_on,dropped,3
        fills,drug,missing,2
        fills,drug,kept,2
