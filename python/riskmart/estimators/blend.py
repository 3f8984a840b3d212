"""Blending members' probabilities, and calibrating the blend."""

from typing import Any, Self

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

SMALLEST_PROBABILITY = 1e-7


def log_odds(probabilities: np.ndarray) -> np.ndarray:
    return logit(np.clip(probabilities, SMALLEST_PROBABILITY, 1 - SMALLEST_PROBABILITY))


class CalibratedBlend(ClassifierMixin, BaseEstimator):
    """A logistic regression on the members' log-odds, one column of probabilities a member.

    Weights cannot be negative, and `shrinkage` pulls them towards the plain mean, which is hard to beat on
    few cases. The intercept is free, so the weighted mean prediction equals the weighted prevalence.
    """

    def __init__(self, shrinkage: float = 100.0) -> None:
        self.shrinkage = shrinkage

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        X, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        self.classes_, outcome = np.unique(y, return_inverse=True)
        if len(self.classes_) != 2:
            raise ValueError(f"Only binary classification is supported, and y has {len(self.classes_)} class(es).")
        weights = np.ones(len(X)) if sample_weight is None else check_array(sample_weight, ensure_2d=False)
        if weights.shape != outcome.shape or not weights.any():
            raise ValueError("sample_weight needs one weight a row, and they cannot all be zero.")
        design = np.column_stack([np.ones(len(X)), log_odds(X)])
        plain_mean = np.array([0] + [1 / X.shape[1]] * X.shape[1])
        pull = self.shrinkage * (plain_mean > 0)

        def loss(parameters: np.ndarray) -> tuple[float, np.ndarray]:
            margin, distance = design @ parameters, parameters - plain_mean
            value = weights @ (np.logaddexp(0, margin) - outcome * margin) + pull @ distance**2 / 2
            return value, design.T @ (weights * (expit(margin) - outcome)) + pull * distance

        bounds = [(None, None)] + [(0, None)] * X.shape[1]
        fitted = minimize(loss, plain_mean, jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-14).x
        self.intercept_, self.weights_ = fitted[0], fitted[1:]
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        X = validate_data(self, X, reset=False, dtype=np.float64)
        positive = expit(self.intercept_ + log_odds(X) @ self.weights_)
        return np.column_stack([1 - positive, positive])

    def predict(self, X: Any) -> np.ndarray:
        most_likely = self.predict_proba(X).argmax(axis=1)
        return self.classes_[most_likely]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        # Its inputs must be probabilities, which scikit-learn's test data are not.
        tags.classifier_tags.poor_score = True
        return tags
