seeds:
  - name: pharmacy_illnesses
    description: >
      One row a term that stands for a chronic illness of drug_classes. Model-labelled, with no clinical review.
    columns:
      - name: kind
        description: >
          `atc` where the term is the start of an ATC code. `name` where it is what a look-up may call the illness,
          in lower case with spaces for punctuation.

  - name: pharmacy_code_families
    description: One row a family of pharmacy_codes. A number that ends a family's name replaces YEARS.

  - name: pharmacy_limits
    description: One row of constants.
    columns:
      - name: unknown_birth_year
        description: This year, and any before it, is a code for unknown.
      - name: stray_gap_days
        description: The last fills do not mark the end of the extract when they follow a longer gap and are few.
      - name: stray_share
        description: What counts as few, as a share of all fills.
      - name: datathon_last_training_patient
        description: The Datathon withheld the later fills of patients with a higher id.
      - name: datathon_test_observed_until
        description: The last day before those withheld fills.
