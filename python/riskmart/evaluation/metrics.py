"""Metrics of one model on one set of rows, with 95% intervals."""

from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata

Z_95 = 1.959964


class Estimate(NamedTuple):
    value: float
    ci_low: float
    ci_high: float


def measure(labels: np.ndarray, probabilities: np.ndarray) -> dict[str, Estimate]:
    """AUC is left out unless there are two rows of each class."""
    if len(labels) < 2:
        return {}
    of_truth = np.where(labels == 1, probabilities, 1 - probabilities)
    metrics = {"log_loss": _mean(-np.log(np.maximum(of_truth, 1e-15))), "brier": _mean((1 - of_truth) ** 2)}
    if min(labels.sum(), len(labels) - labels.sum()) >= 2:
        metrics["auc"] = _auc(labels == 1, probabilities)
    return metrics


def _mean(losses: np.ndarray) -> Estimate:
    mean, margin = losses.mean(), Z_95 * losses.std(ddof=1) / np.sqrt(len(losses))
    return Estimate(mean, max(mean - margin, 0), mean + margin)


def _auc(is_case: np.ndarray, probabilities: np.ndarray) -> Estimate:
    """The interval is DeLong's."""
    ranks = rankdata(probabilities)
    cases = (ranks[is_case] - rankdata(probabilities[is_case])) / (~is_case).sum()
    others = (ranks[~is_case] - rankdata(probabilities[~is_case])) / is_case.sum()
    margin = Z_95 * np.sqrt(cases.var(ddof=1) / len(cases) + others.var(ddof=1) / len(others))
    return Estimate(cases.mean(), max(cases.mean() - margin, 0), min(cases.mean() + margin, 1))
