version: 2

seeds:
  - name: drug_classes
    description: >
      One row a drug class, shared by all sources. The classes, topics and illnesses are model-labelled from general
      pharmacology, follow each drug's main use, and have had no clinical review.
    columns:
      - name: drug_class
        description: The key, in snake case.
      - name: description
        description: The class in plain words.
      - name: topic
        description: >
          What taking the class gives away, for the leakage rules. `diabetes_treatment` is every glucose-lowering class,
          even when given for weight loss or heart failure. `diabetes_supplies` is testing and injection supplies,
          glucagon and glucose. `cardiovascular_treatment` is given almost only for established cardiovascular disease.
          All else is `medication`, including colesevelam and plain bromocriptine, whose main uses are not diabetes.
      - name: illness
        description: >
          The chronic illness that the class mainly treats, or null: diabetes, lipids, hypertension, depression,
          heart_failure, epilepsy, copd, osteoporosis, anticoagulant, urology or immunology. It is `diabetes` exactly
          when the topic is `diabetes_treatment`.

  - name: drug_ingredients
    description: >
      One row an ingredient, with its model-labelled class. Supplies count as ingredients, and so do the class-like
      names that surveys give in place of a drug ("antidiabetic agents"). Where the route changes the class, that
      route has a row of its own ("timolol ophthalmic"), which `resolve_drugs` picks when the route follows the drug
      anywhere in a name.
    columns:
      - name: ingredient
        description: The key. The US generic name in lower case, mostly without its salt, of at most five words.
      - name: drug_class
        description: The ingredient's one class in `drug_classes`.

  - name: drug_synonyms
    description: >
      One row a synonym and ingredient, model-labelled: brands, abbreviations, international spellings and other words
      for a route ("timolol eye"). A combination brand has a row for each of its ingredients.
    columns:
      - name: synonym
        description: Lower case, of at most five words. Matched as whole words, with punctuation read as a space.
      - name: ingredient
        description: The ingredient in `drug_ingredients` that the synonym stands for.
