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
