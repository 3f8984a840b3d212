"""Fitting on balanced classes without predicting as if they were."""

from typing import Any, Self

import numpy as np
from scipy.special import expit
from sklearn.base import BaseEstimator, clone
from sklearn.utils import get_tags

from riskmart.estimators.blend import log_odds
from riskmart.estimators.classifier import BinaryClassifier
from riskmart.estimators.ensemble import positive_probability
from riskmart.estimators.parameters import Seed


def balanced_rows(labels: np.ndarray, seed: int | None) -> np.ndarray:
    """All rows of the smaller class, and as many of the other at random."""
    random, size = np.random.default_rng(seed), np.bincount(labels).min()
    chosen = [random.choice(np.flatnonzero(labels == label), size, replace=False) for label in (0, 1)]
    return random.permutation(np.concatenate(chosen))


class Downsampled(BinaryClassifier):
    """Fits `estimator` on balanced rows, and moves its log-odds back to the prevalence of all rows."""

    def __init__(self, estimator: BaseEstimator, random_state: Seed = None) -> None:
        self.estimator = estimator
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        X, labels = self._training_data(X, y)
        rows = balanced_rows(labels, self.random_state)
        self.estimator_ = clone(self.estimator).fit(X[rows], labels[rows])
        self.shift_ = float(log_odds(labels.mean()))
        return self

    def _positive(self, X: Any) -> np.ndarray:
        return expit(log_odds(positive_probability(self.estimator_, X)) + self.shift_)

    @property
    def takes_unknown(self) -> bool:  # type: ignore[override]
        return get_tags(self.estimator).input_tags.allow_nan
