seeds:
  - name: practice_fusion_limits
    description: >
      One row: the year of the extract, and what is plausible for an adult. A tolerance is the share by which a
      reading may differ from the patient's median. A file whose median weight is under `min_typical_weight_lb` is
      taken to be in kilograms, and one with more than `max_icd10_share` of ICD-10 codes is refused. The last
      three are the cut-offs of the metabolic syndrome, with BMI in place of the waist.

  - name: practice_fusion_states
    description: One row a state or territory, with the share of adults ever told of diabetes (CDC, BRFSS 2010).

  - name: practice_fusion_diagnosis_families
    description: >
      One row a model-labelled family and a range of ICD-9-CM codes, which takes in every code that starts with
      `last_code`. Families nest, but a code in a `diabetes_diagnosis` family counts in no other.
    config:
      column_types: {first_code: string, last_code: string}

  - name: practice_fusion_allergy_terms
    description: >
      One row an allergen or a reaction with its model-labelled roll-up, or a severity with its weight. Terms match
      whatever their case, spacing and punctuation.

  - name: practice_fusion_smoking_levels
    description: One row a smoking status. Of two recorded in one year, the higher `precedence` is believed.

  - name: practice_fusion_lab_groups
    description: >
      One row a model-labelled group of laboratory panels. A name is in the first group with a term that starts one
      of its words. In `terms`, an underscore stands for a space or the end of a word.

  - name: practice_fusion_risk_markers
    description: One row a marker of cardiometabolic risk and a feature of the codes mart that shows it, model-labelled.
