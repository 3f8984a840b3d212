description: A lasso with no more than 20 terms, few enough to read in ml.features.
models:
  lasso:
    - riskmart.estimators.dense.SparseInputs
    - riskmart.estimators.logistic_path.LogisticPath: {max_features: 20, cv: 3}
