description: Dinh et al.'s four downsampled, grid-searched models, weighted by their AUC squared.
folds: 10
models:
  logistic:
    - &table {riskmart.estimators.dense.DenseInputs: {max_missing: 0.5}}
    - &scale sklearn.preprocessing.StandardScaler
    - riskmart.estimators.downsampling.Downsampled:
        estimator:
          sklearn.model_selection.GridSearchCV:
            <<: &search {scoring: roc_auc, cv: 2}
            estimator: {sklearn.linear_model.LogisticRegression: {tol: 0.001, max_iter: 300}}
            param_grid: {C: [0.01, 0.1, 1]}
  svm:
    - *table
    - *scale
    - riskmart.estimators.downsampling.Downsampled:
        estimator:
          sklearn.model_selection.GridSearchCV:
            <<: *search
            estimator: {sklearn.calibration.CalibratedClassifierCV: {estimator: {sklearn.svm.LinearSVC: {tol: 0.01}}, cv: 2}}
            param_grid: {estimator__C: [0.001, 0.03]}
  forest:
    - *table
    - riskmart.estimators.downsampling.Downsampled:
        estimator:
          sklearn.model_selection.GridSearchCV:
            <<: *search
            estimator: {sklearn.ensemble.RandomForestClassifier: {n_estimators: 50, max_samples: 0.3}}
            param_grid: {min_samples_leaf: [3, 10]}
  xgboost:
    - *table
    - riskmart.estimators.downsampling.Downsampled:
        estimator:
          sklearn.model_selection.GridSearchCV:
            <<: *search
            estimator: {xgboost.XGBClassifier: {n_estimators: 100, learning_rate: 0.12, colsample_bytree: 0.5, max_bin: 64}}
            param_grid: {max_depth: [3, 5]}
ensemble: riskmart.estimators.averages.AucWeighted
