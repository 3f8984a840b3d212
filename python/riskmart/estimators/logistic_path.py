"""Ridge, lasso and elastic-net logistic regression that chooses its own penalty, as cv.glmnet does."""

from collections.abc import Iterator
from typing import Any, Literal, Self

import numpy as np
from scipy.special import expit

from riskmart.estimators.classifier import BinaryClassifier, auc, row_weights
from riskmart.estimators.parameters import Count, Folds, PartShare, Positive, Seed, Share
from riskmart.estimators.path_solver import Design, log_losses, walk_path

# A ridge path has no natural start, so it starts where one with this l1_ratio would.
LEAST_L1_RATIO = 0.001


class LogisticPath(BinaryClassifier):
    """Lowers the penalty step by step, and keeps the fit that does best in `cv`-fold cross-validation.

    Given `X_val` and `y_val`, it judges by those rows instead. The path has `steps` penalties, down to
    `smallest` times the first, and is left once `patience` of them in a row do no better. `min_features` and
    `max_features` bound how many columns the chosen fit uses.
    """

    def __init__(
        self,
        l1_ratio: Share = 1.0,
        cv: Folds = 5,
        scoring: Literal["log_loss", "auc"] = "log_loss",
        steps: Count = 40,
        smallest: PartShare = 1e-4,
        patience: Count = 2,
        min_features: Count | None = None,
        max_features: Count | None = None,
        standardize: bool = True,
        tol: Positive = 2e-4,
        random_state: Seed = None,
    ) -> None:
        self.l1_ratio = l1_ratio
        self.cv = cv
        self.scoring = scoring
        self.steps = steps
        self.smallest = smallest
        self.patience = patience
        self.min_features = min_features
        self.max_features = max_features
        self.standardize = standardize
        self.tol = tol
        self.random_state = random_state

    def fit(self, X: Any, y: Any, sample_weight: Any = None, X_val: Any = None, y_val: Any = None) -> Self:
        X, labels = self._training_data(X, y)
        weights = row_weights(sample_weight, labels)
        design = Design(X, weights, self.standardize)
        pull = design.correlate(weights * (labels - np.average(labels, weights=weights))) / weights.sum()
        largest = max(np.abs(pull).max(), 1e-6) / max(self.l1_ratio, LEAST_L1_RATIO)
        penalties = largest * np.geomspace(1, self.smallest, self.steps)
        validated = self._cross_validated(design, labels, weights, penalties)
        fits, losses, best = [], [], 0
        for step, (bias, scaled) in enumerate(walk_path(design, labels, weights, penalties, self.l1_ratio, self.tol)):
            used = np.count_nonzero(scaled)
            if step and used > (self.max_features or used):
                break
            coefficients = scaled / design.scales
            fits.append((bias - design.means @ coefficients, coefficients))
            if X_val is None:
                losses.append(next(validated))
            else:
                is_case = np.asarray(y_val) == self.classes_[1]
                losses.append(self._loss(is_case, fits[-1][0] + X_val @ coefficients, np.ones(len(is_case))))
            if losses[step] <= losses[best] or np.count_nonzero(fits[best][1]) < (self.min_features or 0):
                best = step
            if step - best >= self.patience:
                break
        self.penalties_, self.losses_, self.penalty_ = penalties[: len(fits)], np.array(losses), penalties[best]
        self.path_ = np.array([coefficients for _, coefficients in fits], np.float32)
        self.intercept_, self.coef_, self.scales_ = np.array([fits[best][0]]), fits[best][1][None], design.scales
        return self

    def _cross_validated(
        self, design: Design, labels: np.ndarray, weights: np.ndarray, penalties: np.ndarray
    ) -> Iterator[float]:
        """The folds walk the path in step, so that all can stop together."""
        order = np.lexsort((np.random.default_rng(self.random_state).random(len(labels)), labels))
        held_out = [np.argsort(order) % self.cv == fold for fold in range(min(self.cv, len(labels)))]
        paths = [walk_path(design, labels, weights * ~rows, penalties, self.l1_ratio, self.tol) for rows in held_out]
        for fits in zip(*paths, strict=True):
            yield (
                sum(
                    weights[rows].sum() * self._loss(labels[rows], bias + design.times(scaled)[rows], weights[rows])
                    for rows, (bias, scaled) in zip(held_out, fits, strict=True)
                    if weights[rows].any()
                )
                / weights.sum()
            )

    def _loss(self, labels: np.ndarray, margins: np.ndarray, weights: np.ndarray) -> float:
        if self.scoring == "auc":
            return 1 - auc(labels, margins)
        return float(np.average(log_losses(labels, margins), weights=weights))

    def _positive(self, X: Any) -> np.ndarray:
        return expit(self.intercept_[0] + X @ self.coef_[0])
