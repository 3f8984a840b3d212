description: Ridge logistic regression and XGBoost, blended and calibrated to the task's population.
folds: 5
models:
  xgboost:
    - riskmart.estimators.inputs.TreeInputs:
    - xgboost.XGBClassifier:
        n_estimators: 250
        learning_rate: 0.06
        max_depth: 4
        min_child_weight: 5
        reg_lambda: 20
        subsample: 0.8
        colsample_bytree: 0.25
        max_bin: 64
        # Folds run side by side, and one thread each gives the same result on any machine.
        n_jobs: 1
  logistic:
    - riskmart.estimators.inputs.LinearInputs:
    - sklearn.linear_model.LogisticRegression: {C: 0.005, tol: 0.0003, max_iter: 300}
ensemble:
  riskmart.estimators.blend.CalibratedBlend:
