"""Dropping one of each pair of correlated columns, with the same result as caret's findCorrelation."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from riskmart.estimators.parameters import Share

# caret is exact below this many columns, unless told otherwise.
EXACT_BELOW = 100


class CorrelationPruning(SelectorMixin, BaseEstimator):
    """Of two columns correlated beyond `cutoff`, drops the one more correlated with the rest.

    With `exact`, mean correlations are worked out again after each drop, which keeps more columns.
    """

    def __init__(self, cutoff: Share = 0.8, exact: bool | None = None) -> None:
        self.cutoff = cutoff
        self.exact = exact

    def fit(self, X: Any, y: Any = None) -> Self:
        self.support_ = self.supports(validate_data(self, X, dtype=np.float64), [self.cutoff])[0]
        return self

    def supports(self, X: np.ndarray, cutoffs: Any) -> list[np.ndarray]:
        """Which columns each cutoff keeps. A constant column is correlated with nothing."""
        centred = X - X.mean(axis=0, dtype=np.float64)
        products = centred.T @ centred
        spread = np.sqrt(np.diag(products))
        spread[np.ptp(X, axis=0) == 0] = np.inf
        strengths = np.minimum(np.abs(products / np.outer(spread, spread)), 1)
        np.fill_diagonal(strengths, 0)
        is_exact = len(strengths) < EXACT_BELOW if self.exact is None else self.exact
        return [(_one_by_one if is_exact else _at_once)(strengths, cutoff) for cutoff in cutoffs]

    def _get_support_mask(self) -> np.ndarray:
        check_is_fitted(self)
        return self.support_


def _totals(strengths: np.ndarray) -> np.ndarray:
    # Rounded, so that copies of a column tie whatever the order of summing.
    return strengths.sum(axis=0).round(9)


def _at_once(strengths: np.ndarray, cutoff: float) -> np.ndarray:
    totals = _totals(strengths)
    earlier, later = np.nonzero(np.triu(strengths > cutoff))
    return ~np.isin(np.arange(len(totals)), np.where(totals[later] > totals[earlier], later, earlier))


def _one_by_one(strengths: np.ndarray, cutoff: float) -> np.ndarray:
    order = np.argsort(-_totals(strengths), kind="stable")
    strengths = strengths[np.ix_(order, order)]
    totals, is_kept = strengths.sum(axis=0), np.ones(len(order), bool)
    for first, second in zip(*np.nonzero(np.triu(strengths > cutoff)), strict=True):
        if is_kept[first] and is_kept[second]:
            # caret weighs the first column's mean against the mean of all columns but the second.
            others = (totals @ is_kept - totals[second]) / (is_kept.sum() - 1)
            dropped = first if totals[first] > others + 1e-12 else second
            is_kept[dropped] = False
            totals -= strengths[dropped]
    return is_kept[np.argsort(order)]
