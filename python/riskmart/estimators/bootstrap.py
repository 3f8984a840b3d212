"""Bagging by the balanced bootstrap."""

from typing import Any, Self

import numpy as np
from scipy.stats import poisson
from sklearn.base import BaseEstimator, clone
from sklearn.utils import get_tags
from sklearn.utils.validation import has_fit_parameter

from riskmart.estimators.classifier import BinaryClassifier
from riskmart.estimators.ensemble import positive_probability
from riskmart.estimators.parameters import Replicates, Seed


def balanced_counts(rows: int, replicates: int, seed: int | None) -> np.ndarray:
    """Copies of each row (columns) in each replicate. Every row is used, and left out, equally often.

    Each row gets the quantiles of the Poisson distribution that sampling with replacement gives, in its own order.
    """
    copies = poisson.ppf((np.arange(replicates) + 0.5) / replicates, 1).astype(np.int8)
    # Rounding can leave the total one over or under.
    copies[-1] += replicates - copies.sum()
    return np.random.default_rng(seed).permuted(np.tile(copies[:, None], rows), axis=0)


def fit_validated(model: Any, X: Any, labels: np.ndarray, copies: np.ndarray, X_val: Any, y_val: Any) -> Any:
    """A fitted copy of `model`, which is shown the validation rows if it can tune itself on them."""
    validation = {"X_val": X_val, "y_val": y_val} if has_fit_parameter(model, "X_val") and X_val is not None else {}
    if has_fit_parameter(model, "sample_weight"):
        return clone(model).fit(X, labels, sample_weight=copies, **validation)
    rows = np.repeat(np.arange(len(labels)), copies.astype(int))
    return clone(model).fit(X[rows], labels[rows], **validation)


class BalancedBootstrap(BinaryClassifier):
    """The mean probability of `estimator` over `replicates` resamples, each tuned on the rows that it leaves out.

    `out_of_bag_` is each training row's mean probability from the replicates without it. As they were tuned on
    it, that flatters a little. The same `random_state` gives every model the same replicates.
    """

    def __init__(self, estimator: BaseEstimator, replicates: Replicates = 60, random_state: Seed = None) -> None:
        self.estimator = estimator
        self.replicates = replicates
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        X, labels = self._training_data(X, y)
        counts = np.empty((self.replicates, len(labels)), np.int8)
        for label in (0, 1):
            counts[:, labels == label] = self._counts(int((labels == label).sum()), label)
        self.estimators_, total = [], np.zeros(len(labels))
        for copies in counts:
            used, left_out = copies > 0, copies == 0
            X_val = X[left_out] if left_out.any() else None
            weights = copies[used].astype(float)
            self.estimators_.append(
                fit_validated(self.estimator, X[used], labels[used], weights, X_val, labels[left_out])
            )
            if X_val is not None:
                total[left_out] += positive_probability(self.estimators_[-1], X_val)
        self.out_of_bag_ = total / (counts == 0).sum(axis=0)
        return self

    def _counts(self, rows: int, label: int) -> np.ndarray:
        """Two rows take turns where a replicate would otherwise lack their class."""
        counts = balanced_counts(
            rows, self.replicates, None if self.random_state is None else self.random_state + label
        )
        if rows > 1 and not counts.any(axis=1).all():
            counts[:, 0] = np.sort(counts[:, 0])
            counts[:, 1] = counts[::-1, 0]
        return counts

    def _positive(self, X: Any) -> np.ndarray:
        return np.mean([positive_probability(model, X) for model in self.estimators_], axis=0)

    @property
    def takes_unknown(self) -> bool:  # type: ignore[override]
        return get_tags(self.estimator).input_tags.allow_nan
