"""Penalised logistic regression along a path of penalties, each fit starting from the one before.

The objective is glmnet's: mean log loss + penalty * (l1_ratio * |w| + (1 - l1_ratio) * w^2 / 2).
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, minimize
from scipy.special import expit, logit
from sklearn.linear_model import enet_path
from sklearn.preprocessing import StandardScaler

# From this l1_ratio on, few columns are in the model, and Newton's method on those few is quickest.
MOSTLY_LASSO = 0.5
MOST_NEWTON_STEPS = 30
TYPICAL_ROWS = 201
SPARSE_BELOW = 0.3


class Design:
    """Centred and scaled columns, kept sparse: the centring is applied to products, not to the table."""

    def __init__(self, X: Any, weights: np.ndarray, standardize: bool) -> None:
        typical = np.zeros(X.shape[1])
        if not sparse.issparse(X):
            # A transformed count is dense, yet mostly one value.
            typical = np.median(X[:TYPICAL_ROWS], axis=0)
            X = X - typical
            X = sparse.csr_array(X) if np.count_nonzero(X) < SPARSE_BELOW * X.size else X
        self.table = X.astype(np.float64)
        scaler = StandardScaler(with_mean=False).fit(self.table, sample_weight=weights)
        self.offsets, self.means = scaler.mean_, scaler.mean_ + typical
        self.scales = scaler.scale_ if standardize else np.ones(X.shape[1])
        self.by_column = sparse.csr_array(self.table.T) if sparse.issparse(X) else np.ascontiguousarray(self.table.T)

    def times(self, coefficients: np.ndarray) -> np.ndarray:
        unscaled = coefficients / self.scales
        return self.table @ unscaled - self.offsets @ unscaled

    def correlate(self, residuals: np.ndarray) -> np.ndarray:
        return (self.by_column @ residuals - self.offsets * residuals.sum()) / self.scales

    def columns(self, which: np.ndarray) -> np.ndarray:
        """Dense, one row a column."""
        block = self.by_column[which]
        block = block.toarray() if sparse.issparse(block) else block
        block -= self.offsets[which, None]
        block /= self.scales[which, None]
        return block


def walk_path(
    design: Design, labels: np.ndarray, weights: np.ndarray, penalties: np.ndarray, l1_ratio: float, tol: float
) -> Iterator[tuple[float, np.ndarray]]:
    """The intercept and the design's coefficients at each penalty. `tol` bounds the gradient left over."""
    shares = weights / weights.sum()
    intercept, coefficients = logit(np.clip(shares @ labels, 1e-6, 1 - 1e-6)), np.zeros(len(design.scales))
    solve = _newton if l1_ratio >= MOSTLY_LASSO else _quasi_newton
    for penalty in penalties:
        l1, l2 = penalty * l1_ratio, penalty * (1 - l1_ratio)
        intercept, coefficients = solve(design, labels, shares, l1, l2, intercept, coefficients, tol)
        yield intercept, coefficients


def log_losses(labels: np.ndarray, margins: np.ndarray) -> np.ndarray:
    return np.log1p(np.exp(-np.abs(margins))) + np.maximum(margins, 0) - labels * margins


def _newton(
    design: Design, labels: np.ndarray, shares: np.ndarray, l1: float, l2: float, bias: float, w: np.ndarray, tol: float
) -> tuple[float, np.ndarray]:
    def objective(margins: np.ndarray, w: np.ndarray) -> float:
        return shares @ log_losses(labels, margins) + l1 * np.abs(w).sum() + l2 * w @ w / 2

    margins = bias + design.times(w)
    for _ in range(MOST_NEWTON_STEPS):
        fitted = expit(margins)
        residuals = shares * (labels - fitted)
        pull = design.correlate(residuals) - l2 * w
        left_over = np.where(w == 0, np.abs(pull) - l1, np.abs(pull - l1 * np.sign(w)))
        active = np.flatnonzero((w != 0) | (left_over > 0))
        if not len(active) or max(left_over.max(), abs(residuals.sum())) < tol:
            break
        curvature = shares * np.maximum(fitted * (1 - fitted), 1e-5)
        new_w = np.zeros_like(w)
        new_bias, new_w[active] = _least_squares(
            design.columns(active), curvature, curvature * margins + residuals, l1, l2, w[active], tol
        )
        new_margins, before = new_bias + design.times(new_w), objective(margins, w)
        # A full step can overshoot where a rare column almost separates the classes.
        while objective(new_margins, new_w) > before + 1e-12:
            new_bias, new_w, new_margins = (bias + new_bias) / 2, (w + new_w) / 2, (margins + new_margins) / 2
        bias, w, margins = new_bias, new_w, new_margins
    return bias, w


def _least_squares(
    block: np.ndarray, weights: np.ndarray, weighted: np.ndarray, l1: float, l2: float, start: np.ndarray, tol: float
) -> tuple[float, np.ndarray]:
    """The penalised weighted regression of `weighted / weights` on the rows of `block`, which is overwritten."""
    roots, mean, means = np.sqrt(weights), weighted.sum() / weights.sum(), block @ weights / weights.sum()
    block -= means[:, None]
    block *= roots
    target = np.divide(weighted, roots, out=np.zeros_like(roots), where=roots > 0) - mean * roots
    _, path, _ = enet_path(
        block.T,
        target,
        l1_ratio=l1 / (l1 + l2),
        alphas=[(l1 + l2) / len(target)],
        precompute=block @ block.T,
        Xy=block @ target,
        coef_init=start.copy(),
        check_input=False,
        tol=tol,
        max_iter=10_000,
    )
    return mean - means @ path[:, 0], path[:, 0]


def _quasi_newton(
    design: Design, labels: np.ndarray, shares: np.ndarray, l1: float, l2: float, bias: float, w: np.ndarray, tol: float
) -> tuple[float, np.ndarray]:
    """With an L1 part, w is the difference of two vectors that cannot be negative, which makes the loss smooth."""
    signs = np.array([1.0, -1.0] if l1 else [1.0])
    # In these units a heavy penalty does not make the coefficients' curvature dwarf the intercept's.
    unit = 1 / np.sqrt(1 + 10 * l2)

    def joined(point: np.ndarray) -> np.ndarray:
        return unit * signs @ point[1:].reshape(len(signs), -1)

    def objective(point: np.ndarray) -> tuple[float, np.ndarray]:
        w = joined(point)
        margins = point[0] + design.times(w)
        errors = shares * (expit(margins) - labels)
        slopes = np.outer(signs, design.correlate(errors) + l2 * w).ravel() + l1
        value = shares @ log_losses(labels, margins) + l1 * unit * point[1:].sum() + l2 * w @ w / 2
        return value, np.concatenate([[errors.sum()], unit * slopes])

    start = np.concatenate([[bias], (np.maximum(np.outer(signs, w), 0).ravel() if l1 else w) / unit])
    bounds = Bounds(np.concatenate([[-np.inf], np.zeros(2 * len(w))]), np.inf) if l1 else None
    point = minimize(objective, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"gtol": tol, "ftol": 0}).x
    return point[0], joined(point)
