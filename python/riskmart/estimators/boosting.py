"""XGBoost that chooses its own number of rounds, and can start from another model."""

from typing import Any, Literal, Self

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.model_selection import train_test_split
from xgboost import XGBClassifier

from riskmart.estimators.blend import log_odds
from riskmart.estimators.bootstrap import fit_validated
from riskmart.estimators.classifier import BinaryClassifier, row_weights
from riskmart.estimators.ensemble import positive_probability
from riskmart.estimators.parameters import Count, PartShare, Seed, Share


class StoppedBoosting(BinaryClassifier):
    """Adds `trees`' rounds until `patience` of them do no better on `X_val` and `y_val`.

    Without those it holds out `validation_share` of the rows to count the rounds, and then fits on all. With
    `start`, boosting begins from `start_share` of that model's log-odds.
    """

    rounds_: int

    def __init__(
        self,
        trees: XGBClassifier,
        start: BaseEstimator | None = None,
        start_share: Share = 0.5,
        scoring: Literal["logloss", "auc"] = "logloss",
        patience: Count = 30,
        validation_share: PartShare = 0.2,
        random_state: Seed = None,
    ) -> None:
        self.trees = trees
        self.start = start
        self.start_share = start_share
        self.scoring = scoring
        self.patience = patience
        self.validation_share = validation_share
        self.random_state = random_state

    def fit(self, X: Any, y: Any, sample_weight: Any = None, X_val: Any = None, y_val: Any = None) -> Self:
        X, labels = self._training_data(X, y)
        weights = row_weights(sample_weight, labels)
        if X_val is not None:
            self._fit_until_no_better(X, labels, weights, X_val, (np.asarray(y_val) == self.classes_[1]).astype(int))
            return self
        kept, held = train_test_split(
            np.arange(len(labels)), test_size=self.validation_share, stratify=labels, random_state=self.random_state
        )
        self._fit_until_no_better(X[kept], labels[kept], weights[kept], X[held], labels[held])
        # More rows bear more rounds.
        self.rounds_ = round(self.rounds_ / (1 - self.validation_share))
        if self.start is not None:
            self.start_ = clone(self.start).fit(X, labels, sample_weight=weights)
        self.trees_ = clone(self.trees).set_params(n_estimators=self.rounds_)
        self.trees_.fit(X, labels, sample_weight=weights, base_margin=self._margins(X))
        return self

    def _fit_until_no_better(self, X: Any, labels: np.ndarray, weights: np.ndarray, X_val: Any, y_val: Any) -> None:
        if self.start is not None:
            self.start_ = fit_validated(self.start, X, labels, weights, X_val, y_val)
        self.trees_ = clone(self.trees).set_params(early_stopping_rounds=self.patience, eval_metric=self.scoring)
        self.trees_.fit(
            X,
            labels,
            sample_weight=weights,
            base_margin=self._margins(X),
            eval_set=[(X_val, y_val)],
            base_margin_eval_set=[self._margins(X_val)],
            verbose=False,
        )
        self.rounds_ = self.trees_.best_iteration + 1

    def _margins(self, X: Any) -> np.ndarray | None:
        return None if self.start is None else self.start_share * log_odds(positive_probability(self.start_, X))

    def _positive(self, X: Any) -> np.ndarray:
        return self.trees_.predict_proba(X, base_margin=self._margins(X))[:, 1]

    @property
    def takes_unknown(self) -> bool:  # type: ignore[override]
        return self.start is None
