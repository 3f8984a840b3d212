description: Devireddy, Dunn and Sherman's 25 data sets, six learners and eleven ensembles.
folds: 3
models:
  forest:
    - &table riskmart.estimators.dense.DenseInputs
    - &varying {sklearn.feature_selection.VarianceThreshold: {threshold: 0.01}}
    - &all_25
      each:
        pca: [riskmart.estimators.transforms.LargeComponents]
        all:
          - &transforms
            each:
              raw: []
              standardized: [&scale sklearn.preprocessing.StandardScaler]
              log: [riskmart.estimators.transforms.ShiftedLog]
              binary: [riskmart.estimators.transforms.Presence]
        pruned_80: [{riskmart.estimators.pruning.CorrelationPruning: {cutoff: 0.8}}, *transforms]
        pruned_25: [&prune_25 {riskmart.estimators.pruning.CorrelationPruning: {cutoff: 0.25}}, *transforms]
        cfs: [&by_cfs riskmart.estimators.cfs.CorrelationFeatureSelection, *transforms]
        by_forest:
          - *prune_25
          - &by_forest
            riskmart.estimators.ranking.TopFeatures:
              count: 50
              estimator: {sklearn.ensemble.RandomForestClassifier: {n_estimators: 100}}
          - *transforms
        by_lasso:
          - &by_lasso
            sklearn.feature_selection.SelectFromModel:
              threshold: 1.0e-12
              estimator: {riskmart.estimators.logistic_path.LogisticPath: {min_features: 1}}
          - *transforms
    # The paper grew 300 trees to the full depth. Its ensembles pool 9 to 25 forests, so fewer will do.
    - sklearn.ensemble.RandomForestClassifier: {n_estimators: 100, min_samples_leaf: 3}
  logistic:
    - *table
    - *varying
    - *all_25
    - *scale
    - sklearn.linear_model.LogisticRegression: {C: .inf, tol: 0.003, max_iter: 200}
  ridge:
    - *table
    - *varying
    - *all_25
    - riskmart.estimators.logistic_path.LogisticPath: {l1_ratio: 0, steps: 16, smallest: 1.0e-5, patience: 1, tol: 0.001}
  lasso:
    - *table
    - *varying
    - *all_25
    - riskmart.estimators.logistic_path.LogisticPath: {steps: 24, patience: 1, tol: 0.001}
  svm:
    - *table
    - *varying
    - &smallest_9
      each:
        cfs:
          - *by_cfs
          - &not_binary {each: {raw: [], standardized: [*scale], log: [riskmart.estimators.transforms.ShiftedLog]}}
        by_forest: [*prune_25, *by_forest, *not_binary]
        by_lasso: [*by_lasso, *not_binary]
    - *scale
    - sklearn.calibration.CalibratedClassifierCV:
        cv: 2
        estimator:
          sklearn.model_selection.GridSearchCV:
            estimator: {sklearn.svm.LinearSVC: {tol: 0.01}}
            param_grid: {C: [0.003, 0.1]}
            scoring: roc_auc
            cv: 2
  boosting:
    - *table
    - *varying
    - *smallest_9
    - sklearn.model_selection.GridSearchCV:
        estimator: {xgboost.XGBClassifier: {n_estimators: 150, learning_rate: 0.1, max_bin: 32}}
        param_grid: {max_depth: [1, 3]}
        scoring: roc_auc
        cv: 2
# Table 7. Forests, SVMs and boosted trees vote yes or no, as they did there.
ensembles:
  forest_25: {of: [forest.*], blend: &vote {riskmart.estimators.averages.Mean: {votes: true}}}
  forest_15: {of: ["forest.all.[!b]*", "forest.pruned_80.[!b]*", "forest.cfs.[!b]*", "forest.by_*.[!b]*"], blend: *vote}
  forest_12: {of: ["forest.pruned_80.[!b]*", "forest.cfs.[!b]*", "forest.by_*.[!b]*"], blend: *vote}
  forest_9: {of: ["forest.cfs.[!b]*", "forest.by_*.[!b]*"], blend: *vote}
  svm_9: {of: [svm.*], blend: *vote}
  boosting_9: {of: [boosting.*], blend: *vote}
  svm_6: {of: [svm.cfs.*, svm.by_lasso.*], blend: *vote}
  boosting_6: {of: [boosting.cfs.*, boosting.by_lasso.*], blend: *vote}
  top_7:
    of: &candidates [forest_*, svm_*, boosting_*, lasso.*, ridge.*]
    blend: {riskmart.estimators.averages.TopByLift: {count: 7, depth: 0.083}}
  top_15: {of: *candidates, blend: {riskmart.estimators.averages.TopByLift: {count: 15, depth: 0.083}}}
  top_10_lasso: {of: [lasso.*], blend: {riskmart.estimators.averages.TopByLift: {count: 10}}}
# A mean of votes ranks patients, but is no probability until it is calibrated.
ensemble: {of: [top_15], blend: riskmart.estimators.blend.CalibratedBlend}
