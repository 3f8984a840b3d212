description: Harrison's bagged elastic nets and boosted trees, blended for AUC, with a tenth of a Bayesian model.
folds: 3
models:
  ridge:
    - &table riskmart.estimators.dense.SparseInputs
    - &plus_20 {riskmart.estimators.transforms.AddedComponents: {count: 20}}
    - riskmart.estimators.bootstrap.BalancedBootstrap:
        # The entry used 60, which takes ten times as long.
        replicates: &replicates 6
        estimator: &ridge
          riskmart.estimators.logistic_path.LogisticPath:
            &path {l1_ratio: 0, scoring: auc, steps: 14, smallest: 1.0e-5, patience: 2, tol: 0.0005}
  elastic_net:
    - *table
    - *plus_20
    - riskmart.estimators.bootstrap.BalancedBootstrap:
        replicates: *replicates
        estimator: {riskmart.estimators.logistic_path.LogisticPath: {<<: *path, l1_ratio: 0.01}}
  split_ridge:
    - *table
    - *plus_20
    - riskmart.estimators.bootstrap.BalancedBootstrap:
        replicates: *replicates
        estimator: {riskmart.estimators.split.SplitByFlag: {estimator: *ridge}}
  xgboost_l2:
    - *table
    - &plus_10 {riskmart.estimators.transforms.AddedComponents: {count: 10}}
    - riskmart.estimators.bootstrap.BalancedBootstrap:
        replicates: *replicates
        estimator:
          riskmart.estimators.boosting.StoppedBoosting: &boosting
            scoring: auc
            patience: 15
            trees:
              xgboost.XGBClassifier:
                &trees {n_estimators: 300, learning_rate: 0.1, max_depth: 12, reg_lambda: 50, reg_alpha: 10, max_bin: 32}
  xgboost_l1:
    - *table
    - *plus_10
    - riskmart.estimators.bootstrap.BalancedBootstrap:
        replicates: *replicates
        estimator:
          riskmart.estimators.boosting.StoppedBoosting:
            <<: *boosting
            trees: {xgboost.XGBClassifier: {<<: *trees, reg_lambda: 0, reg_alpha: 40}}
  xgboost_on_ridge:
    - *table
    - *plus_10
    - riskmart.estimators.bootstrap.BalancedBootstrap:
        replicates: *replicates
        estimator: {riskmart.estimators.boosting.StoppedBoosting: {<<: *boosting, start: *ridge, start_share: 0.5}}
  bayesian:
    - *table
    - *plus_20
    - riskmart.estimators.bayes.StudentLogistic: {warmup: 100, draws: 100}
ensembles:
  blend: {of: ["*ridge", elastic_net, xgboost*], blend: riskmart.estimators.averages.AucMaximising}
ensemble: {of: [blend, bayesian], blend: {riskmart.estimators.averages.Mean: {weights: [0.9, 0.1]}}}
