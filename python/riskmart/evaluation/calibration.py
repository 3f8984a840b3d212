"""Whether predicted risks are right on average, and in their spread."""

import numpy as np
from scipy.special import expit

from riskmart.evaluation.statistic import Statistic

MOST_STEPS = 40
# Newton's method doubles its digits each step, so what is left after a step this small is about its square.
SETTLED = 1e-5


def calibration_intercept(labels: np.ndarray, log_odds: np.ndarray, weights: np.ndarray) -> Statistic | None:
    """What the log-odds must gain to be right on average: 0 is ideal, and more means that risks are too low."""
    return _last_coefficient(np.ones((1, len(labels))), labels, log_odds, weights)


def calibration_slope(labels: np.ndarray, log_odds: np.ndarray, weights: np.ndarray) -> Statistic | None:
    """1 is ideal, and less means that risks are too extreme."""
    excess = _last_coefficient(np.vstack([np.ones(len(labels)), log_odds]), labels, log_odds, weights)
    return excess and Statistic(excess.value + 1, excess.influence)


def _last_coefficient(
    terms: np.ndarray, labels: np.ndarray, offset: np.ndarray, weights: np.ndarray
) -> Statistic | None:
    """Of a logistic regression with one row of `terms` a coefficient. None if it has no finite answer."""
    coefficients = np.zeros(len(terms))
    weighted = terms * weights
    for _ in range(MOST_STEPS):
        fitted = expit(offset + coefficients @ terms)
        information = (weighted * (fitted * (1 - fitted))) @ terms.T
        if not np.linalg.det(information) > 1e-10 * np.prod(np.diag(information)):
            return None
        inverse = np.linalg.inv(information)
        step = inverse @ (weighted @ (labels - fitted))
        # A full step from a badly calibrated start overshoots.
        coefficients += step / max(1, np.abs(step @ terms).max() / 4)
        if np.abs(step).max() < SETTLED:
            return Statistic(coefficients[-1], inverse[-1] @ terms * (labels - fitted))
    return None
