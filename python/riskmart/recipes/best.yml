description: Three kinds of boosted trees and a ridge regression, each tuned within its fold, and stacked.
folds: 3
models:
  deep_trees:
    - &trees riskmart.estimators.inputs.TreeInputs
    - riskmart.estimators.boosting.StoppedBoosting:
        patience: 40
        trees:
          xgboost.XGBClassifier:
            &deep {n_estimators: 1500, learning_rate: 0.035, max_depth: 6, min_child_weight: 3, reg_lambda: 30,
            subsample: 0.7, colsample_bytree: 0.2, max_bin: 64}
  shallow_trees:
    - *trees
    - riskmart.estimators.boosting.StoppedBoosting:
        patience: 50
        trees: {xgboost.XGBClassifier: {<<: *deep, learning_rate: 0.06, max_depth: 2, min_child_weight: 1, reg_lambda: 10}}
  trees_on_ridge:
    - &linear riskmart.estimators.inputs.LinearInputs
    - riskmart.estimators.boosting.StoppedBoosting:
        start: &ridge
          riskmart.estimators.logistic_path.LogisticPath:
            {l1_ratio: 0, standardize: false, cv: 3, steps: 16, smallest: 1.0e-6, patience: 1}
        trees: {xgboost.XGBClassifier: {<<: *deep, learning_rate: 0.04, max_depth: 4, colsample_bytree: 0.15, max_bin: 32}}
  ridge: [*linear, *ridge]
ensemble: {riskmart.estimators.blend.CalibratedBlend: {shrinkage: 30}}
