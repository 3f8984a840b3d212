"""One model for the patients with a flag, and another for those without."""

from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.dummy import DummyClassifier

from riskmart.estimators.bootstrap import fit_validated
from riskmart.estimators.classifier import BinaryClassifier, row_weights
from riskmart.estimators.ensemble import positive_probability
from riskmart.estimators.parameters import Count


class SplitByFlag(BinaryClassifier):
    """Splits on the flag most correlated with the label, such as prior use of a drug: `column_`.

    A flag is a column that holds zero and one other value. With none, there is one model. A side with fewer
    than `min_per_class` of a class gets its prevalence.
    """

    def __init__(self, estimator: BaseEstimator, min_per_class: Count = 5) -> None:
        self.estimator = estimator
        self.min_per_class = min_per_class

    def fit(self, X: Any, y: Any, sample_weight: Any = None, X_val: Any = None, y_val: Any = None) -> Self:
        X, labels = self._training_data(X, y)
        weights = row_weights(sample_weight, labels)
        self.column_ = _strongest_flag(sparse.csc_array(X), labels, weights)
        sides, self.estimators_ = self._sides(X), []
        for side in np.unique(sides):
            rows, validation = sides == side, (None, None)
            if X_val is not None and (held := self._sides(X_val) == side).any():
                validation = X_val[held], (np.asarray(y_val)[held] == self.classes_[1]).astype(int)
            is_enough = np.bincount(labels[rows], minlength=2).min() >= self.min_per_class
            model = self.estimator if is_enough or self.column_ is None else None
            self.estimators_.append(
                fit_validated(model, X[rows], labels[rows], weights[rows], *validation)
                if model is not None
                # Half a patient of each class, so that the probability is never 0 or 1.
                else DummyClassifier().fit([[0], [0]], [0, 1], np.bincount(labels[rows], weights[rows], 2) + 0.5)
            )
        return self

    def _sides(self, X: Any) -> np.ndarray:
        if self.column_ is None:
            return np.zeros(X.shape[0], int)
        return (sparse.csr_array(X[:, [self.column_]]).toarray()[:, 0] != 0).astype(int)

    def _positive(self, X: Any) -> np.ndarray:
        sides, positive = self._sides(X), np.empty(X.shape[0])
        for side in np.unique(sides):
            positive[sides == side] = positive_probability(self.estimators_[side], X[sides == side])
        return positive


def _strongest_flag(X: sparse.csc_array, labels: np.ndarray, weights: np.ndarray) -> int | None:
    shares, is_set = weights / weights.sum(), X != 0
    rate = is_set.T @ shares
    has_one_value = X.max(axis=0, explicit=True).toarray() == X.min(axis=0, explicit=True).toarray()
    flags = np.flatnonzero(has_one_value.ravel() & (rate > 0) & (rate < 1 - 1e-9))
    if not len(flags):
        return None
    covariances = (is_set.T @ (shares * (labels - shares @ labels)))[flags]
    return int(flags[(covariances**2 / (rate * (1 - rate))[flags]).argmax()])
