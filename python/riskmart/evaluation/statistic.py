"""An estimate with its influence values, from which any design gives an interval without resampling."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from riskmart.evaluation.design import Design

ROUNDING = 1e-12


class Estimate(NamedTuple):
    value: float
    ci_low: float
    ci_high: float


@dataclass(frozen=True)
class Statistic:
    value: float
    # The derivative of the value by each row's weight.
    influence: np.ndarray
    limits: tuple[float, float] = (-np.inf, np.inf)
    # The interval of a share is made on the log-odds scale, so that it holds near 0 and 1.
    is_share: bool = False

    def __sub__(self, other: "Statistic") -> "Statistic":
        """The paired difference between two statistics of the same rows."""
        return Statistic(self.value - other.value, self.influence - other.influence)

    def estimate(self, design: Design) -> Estimate:
        """With a 95% interval, which is NaN where the rows show no variation."""
        value, margin = float(self.value), design.multiplier * design.standard_error(self.influence)
        if not margin > ROUNDING:
            return Estimate(value, np.nan, np.nan)
        if self.is_share:
            margin /= value * (1 - value)
            return Estimate(value, float(expit(logit(value) - margin)), float(expit(logit(value) + margin)))
        return Estimate(value, max(value - margin, self.limits[0]), min(value + margin, self.limits[1]))


def mean(values: np.ndarray, weights: np.ndarray, limits: tuple[float, float] = (-np.inf, np.inf)) -> Statistic:
    total = weights.sum()
    value = weights @ values / total
    return Statistic(value, (values - value) / total, limits)


def share(part: np.ndarray, whole: np.ndarray, weights: np.ndarray) -> Statistic | None:
    """The total of `part` over the total of `whole`, or None where that is nothing."""
    total = weights @ whole
    if not total:
        return None
    value = weights @ part / total
    return Statistic(value, (part - value * whole) / total, is_share=True)
