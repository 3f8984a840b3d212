"""Blending members' probabilities, and calibrating the blend."""

from typing import Any, Self

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit
from sklearn.utils import Tags

from riskmart.estimators.classifier import BinaryClassifier, row_weights

SMALLEST_PROBABILITY = 1e-7


def log_odds(probabilities: np.ndarray) -> np.ndarray:
    return logit(np.clip(probabilities.astype(np.float64), SMALLEST_PROBABILITY, 1 - SMALLEST_PROBABILITY))


class CalibratedBlend(BinaryClassifier):
    """A logistic regression on the members' log-odds, one column of probabilities a member.

    Weights cannot be negative, and `shrinkage` pulls them towards the plain mean, which is hard to beat on
    few cases. The intercept is free, so the weighted mean prediction equals the weighted prevalence.
    """

    takes_sparse = False

    def __init__(self, shrinkage: float = 100.0) -> None:
        self.shrinkage = shrinkage

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        X, outcome = self._training_data(X, y)
        weights = row_weights(sample_weight, outcome)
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

    def _positive(self, X: Any) -> np.ndarray:
        return expit(self.intercept_ + log_odds(X) @ self.weights_)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        # Its inputs must be probabilities, which scikit-learn's test data are not.
        tags.classifier_tags.poor_score = True
        return tags
