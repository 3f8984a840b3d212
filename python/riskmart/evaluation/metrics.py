"""Metrics of one model on one set of rows, with 95% intervals."""

import numpy as np
from scipy.special import logit

from riskmart.evaluation.calibration import calibration_intercept, calibration_slope
from riskmart.evaluation.design import Design
from riskmart.evaluation.ranking import Ranking
from riskmart.evaluation.statistic import Estimate, Statistic, mean, share

# Lift and captured response are those of this share of people, the highest risks first.
TOP_SHARE = 0.1
SMALLEST_PROBABILITY = 1e-15


def measure(
    labels: np.ndarray, probabilities: np.ndarray, threshold: float | None = None, design: Design | None = None
) -> dict[str, Estimate]:
    """People at or above `threshold` are flagged. Without a design, rows are independent and count alike.

    A metric that these rows cannot give is left out: ranking and calibration need two rows of each class.
    """
    if len(labels) < 2:
        return {}
    design = design or Design.simple(len(labels))
    if not design.weights.all():
        counts = design.weights > 0
        return measure(labels[counts], probabilities[counts], threshold, design[counts])
    labels, weights = labels.astype(float), design.weights
    statistics = _of_risks(labels, probabilities, weights)
    if has_both_classes(labels):
        statistics |= _of_ranks(labels, probabilities, weights)
    if threshold is not None:
        statistics |= of_flags(labels, probabilities >= threshold, weights)
    if threshold is not None and threshold < 1:
        gains = (probabilities >= threshold) * (labels - (1 - labels) * threshold / (1 - threshold))
        statistics["net_benefit"] = mean(gains, weights)
    return estimates(statistics, design)


def estimates(statistics: dict[str, Statistic | None], design: Design) -> dict[str, Estimate]:
    return {name: statistic.estimate(design) for name, statistic in statistics.items() if statistic}


def has_both_classes(labels: np.ndarray) -> bool:
    return min(labels.sum(), len(labels) - labels.sum()) >= 2


def of_flags(labels: np.ndarray, is_flagged: np.ndarray, weights: np.ndarray) -> dict[str, Statistic | None]:
    flags, everyone = is_flagged.astype(float), np.ones(len(labels))
    found, cleared = flags * labels, (1 - flags) * (1 - labels)
    sensitivity = share(found, labels, weights)
    return {
        "flagged": share(flags, everyone, weights),
        "sensitivity": sensitivity,
        "specificity": share(cleared, 1 - labels, weights),
        "precision": share(found, flags, weights),
        "recall": sensitivity,
        "f1": share(2 * found, flags + labels, weights),
        "accuracy": share(found + cleared, everyone, weights),
    }


def _of_risks(labels: np.ndarray, probabilities: np.ndarray, weights: np.ndarray) -> dict[str, Statistic | None]:
    of_truth = np.where(labels == 1, probabilities, 1 - probabilities)
    statistics = {
        "prevalence": share(labels, np.ones(len(labels)), weights),
        "mean_risk": mean(probabilities, weights, (0, 1)),
        "log_loss": mean(-np.log(np.maximum(of_truth, SMALLEST_PROBABILITY)), weights, (0, np.inf)),
        "brier": mean((1 - of_truth) ** 2, weights, (0, 1)),
    }
    if has_both_classes(labels):
        log_odds = logit(np.clip(probabilities, SMALLEST_PROBABILITY, 1 - SMALLEST_PROBABILITY))
        statistics["calibration_intercept"] = calibration_intercept(labels, log_odds, weights)
        statistics["calibration_slope"] = calibration_slope(labels, log_odds, weights)
    return statistics


def _of_ranks(labels: np.ndarray, probabilities: np.ndarray, weights: np.ndarray) -> dict[str, Statistic | None]:
    ranking = Ranking(labels, probabilities, weights)
    captured = ranking.captured(TOP_SHARE)
    return {
        "auc": ranking.auc(),
        "average_precision": ranking.average_precision(),
        "ks": ranking.ks(),
        "captured_response": captured,
        "lift": Statistic(captured.value / TOP_SHARE, captured.influence / TOP_SHARE, (0, 1 / TOP_SHARE)),
    }
