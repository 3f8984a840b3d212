description: Six models on the 16 variables that a tree ranks highest, of which the champion is shipped.
models:
  tree:
    - &top_16
      riskmart.estimators.ranking.TopFeatures:
        count: 16
        unknown: mean_or_mode
        estimator: {sklearn.tree.DecisionTreeClassifier: {max_depth: 10, min_samples_leaf: 15}}
    - sklearn.tree.DecisionTreeClassifier: {criterion: entropy, max_depth: 6, min_samples_leaf: 50}
  svm:
    - *top_16
    - &scale sklearn.preprocessing.StandardScaler
    - sklearn.svm.LinearSVC
  boosting:
    - *top_16
    - xgboost.XGBClassifier: {n_estimators: 100, learning_rate: 0.1, max_depth: 4, subsample: 0.5, max_bin: 50}
  # The only model whose settings the paper states.
  forest:
    - *top_16
    - sklearn.preprocessing.KBinsDiscretizer: {n_bins: 100, encode: ordinal, strategy: uniform}
    - sklearn.ensemble.RandomForestClassifier: {n_estimators: 50, criterion: entropy, max_depth: 12, min_samples_leaf: 15}
  logistic:
    - *top_16
    - *scale
    - sklearn.linear_model.LogisticRegression: {C: .inf, max_iter: 300}
  neural_network:
    - *top_16
    - *scale
    - sklearn.neural_network.MLPClassifier:
        {hidden_layer_sizes: [50], activation: tanh, alpha: 1.0, learning_rate_init: 0.003, tol: 0.001, max_iter: 300}
ensemble: riskmart.estimators.averages.Champion
