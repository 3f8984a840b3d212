description: XGBoost on the fewest variables that cost no more than 2% of its AUC, by Dinh et al.'s rule.
models:
  xgboost:
    - riskmart.estimators.ranking.TopFeatures:
        count: 24
        max_auc_loss: 0.02
        max_missing: 0.5
        estimator: &trees
          xgboost.XGBClassifier:
            {n_estimators: 60, learning_rate: 0.15, max_depth: 3, max_bin: 64, importance_type: total_gain}
    - *trees
