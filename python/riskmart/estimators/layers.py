"""Ensembles of some of a recipe's models, and of each other."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.utils import Tags
from sklearn.utils.validation import has_fit_parameter

from riskmart.estimators.classifier import BinaryClassifier
from riskmart.estimators.ensemble import positive_probability


def fit_blend(blend: Any, probabilities: np.ndarray, labels: np.ndarray, weights: Any) -> Any:
    """A fitted copy, which is given the weights if it takes them."""
    weighting = {"sample_weight": weights} if has_fit_parameter(blend, "sample_weight") else {}
    return clone(blend).fit(probabilities, labels, **weighting)


class Layers(BinaryClassifier):
    """Each stage is a name, the columns that it blends and its blend, and adds a column. The last is the result."""

    takes_sparse = False

    def __init__(self, stages: list[tuple[str, list[int], BaseEstimator]]) -> None:
        self.stages = stages

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        X, labels = self._training_data(X, y)
        self.blends_ = {}
        for name, columns, blend in self.stages:
            self.blends_[name] = fit_blend(blend, X[:, columns], labels, sample_weight)
            X = np.column_stack([X, positive_probability(self.blends_[name], X[:, columns])])
        return self

    def by_stage(self, X: np.ndarray) -> dict[str, np.ndarray]:
        for name, columns, _ in self.stages:
            X = np.column_stack([X, positive_probability(self.blends_[name], X[:, columns])])
        return dict(zip(self.blends_, X.T[self.n_features_in_ :], strict=True))

    def _positive(self, X: np.ndarray) -> np.ndarray:
        return self.by_stage(X)[self.stages[-1][0]]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        # A stage may leave out the columns that tell the classes apart.
        tags.classifier_tags.poor_score = True
        return tags
