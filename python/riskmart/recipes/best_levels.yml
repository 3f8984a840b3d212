description: Ridge logistic regression and XGBoost on the 100 best codes, chosen within each fold.
folds: 5
models:
  xgboost:
    # The next step would drop a code that fewer than 20 patients have.
    - &levels {riskmart.levels.transformer.BestLevels: {n_levels: 100, min_obs: 20, method: evidence}}
    - riskmart.estimators.inputs.TreeInputs:
    - xgboost.XGBClassifier:
        {n_estimators: 250, learning_rate: 0.06, max_depth: 4, reg_lambda: 20, colsample_bytree: 0.25, n_jobs: 1}
  logistic:
    - *levels
    - riskmart.estimators.inputs.LinearInputs:
    - sklearn.linear_model.LogisticRegression: {C: 0.005, tol: 0.0003, max_iter: 300}
ensemble:
  riskmart.estimators.blend.CalibratedBlend:
