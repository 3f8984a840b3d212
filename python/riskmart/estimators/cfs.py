"""Hall's correlation-based feature selection (Hall and Smith, 1997)."""

import heapq
from functools import cache
from typing import Any, Self

import numpy as np
from scipy.special import entr
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from riskmart.estimators.parameters import Count


class CorrelationFeatureSelection(SelectorMixin, BaseEstimator):
    """The columns that say most about the label and least about each other; one at least.

    Numbers are cut into ranges by Fayyad and Irani's rule, and correlation is symmetric uncertainty. The search
    is best-first, and ends after `patience` steps that find nothing better.
    """

    def __init__(self, patience: Count = 5) -> None:
        self.patience = patience

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y)
        labels = np.unique(y, return_inverse=True)[1]
        ranges = np.array([np.searchsorted(cut_points(column, labels), column) for column in X.T])
        # A column in one range has no merit, so the search can leave it out.
        candidates = np.flatnonzero(ranges.any(axis=1)) if ranges.any() else np.array([0])
        chosen, self.merit_ = self._search(ranges[candidates], labels)
        self.chosen_ = candidates[list(chosen)]
        return self

    def _search(self, ranges: np.ndarray, labels: np.ndarray) -> tuple[tuple[int, ...], float]:
        relevance = _symmetric_uncertainty(ranges, labels)
        overlap = cache(lambda column: _symmetric_uncertainty(ranges, ranges[column]))
        queue: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]
        seen, best, best_merit, failures = set(), queue[0][1], -1.0, 0
        while queue and failures < self.patience:
            subset = heapq.heappop(queue)[1]
            with_subset = sum((overlap(column) for column in subset), np.zeros(len(ranges)))
            within = with_subset[list(subset)].sum() - len(subset)
            merits = (relevance[list(subset)].sum() + relevance) / np.sqrt(len(subset) + 1 + within + 2 * with_subset)
            failures += 1
            for column in np.setdiff1d(np.arange(len(ranges)), subset).tolist():
                larger = (*subset, column)
                if frozenset(larger) not in seen:
                    seen.add(frozenset(larger))
                    heapq.heappush(queue, (-merits[column], larger))
                    if merits[column] > best_merit + 1e-9:
                        best, best_merit, failures = larger, float(merits[column]), 0
        return best, best_merit

    def _get_support_mask(self) -> np.ndarray:
        check_is_fitted(self)
        return np.isin(np.arange(self.n_features_in_), self.chosen_)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


def cut_points(values: np.ndarray, labels: np.ndarray) -> list[float]:
    """The upper end of each range but the last."""
    levels, level_of_row = np.unique(values, return_inverse=True)
    classes = labels.max() + 1
    counts = np.bincount(level_of_row * classes + labels, minlength=len(levels) * classes)
    return _cuts(levels, counts.reshape(-1, classes))


def _cuts(levels: np.ndarray, counts: np.ndarray) -> list[float]:
    if len(levels) < 2:
        return []
    whole, below = counts.sum(axis=0), counts.cumsum(axis=0)[:-1]
    above, rows = whole - below, counts.sum()
    gains = _entropy(whole) - (below.sum(axis=1) * _entropy(below) + above.sum(axis=1) * _entropy(above)) / rows
    at = int(gains.argmax())
    parent, left, right = (np.count_nonzero(part) * _entropy(part) for part in (whole, below[at], above[at]))
    # The cut must save more than it takes to describe.
    if gains[at] * rows <= np.log(rows - 1) + np.log(3.0 ** np.count_nonzero(whole) - 2) - (parent - left - right):
        return []
    return [*_cuts(levels[: at + 1], counts[: at + 1]), levels[at], *_cuts(levels[at + 1 :], counts[at + 1 :])]


def _entropy(counts: np.ndarray) -> np.ndarray:
    return entr(counts / counts.sum(axis=-1, keepdims=True)).sum(axis=-1)


def _symmetric_uncertainty(ranges: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Between each row of `ranges` and `other`."""
    shape = len(ranges), ranges.max() + 1, other.max() + 1
    cells = (np.arange(shape[0])[:, None] * shape[1] + ranges) * shape[2] + other
    joint = np.bincount(cells.ravel(), minlength=np.prod(shape)).reshape(shape)
    apart = _entropy(joint.sum(axis=2)) + _entropy(joint.sum(axis=1))
    return 2 * (apart - _entropy(joint.reshape(shape[0], -1))) / np.maximum(apart, 1e-12)
