"""A model against a screening rule, on the same people."""

import numpy as np

from riskmart.evaluation.design import Design
from riskmart.evaluation.metrics import estimates, has_both_classes, of_flags
from riskmart.evaluation.ranking import Ranking
from riskmart.evaluation.statistic import Estimate, Statistic, mean


def compare(
    labels: np.ndarray, probabilities: np.ndarray, scores: np.ndarray, is_flagged: np.ndarray, design: Design
) -> dict[str, Estimate]:
    """`scores` and `is_flagged` are the rule's. `model_tested` is the share to test to find as many cases as it."""
    counts = design.weights > 0
    labels, design = labels[counts].astype(float), design[counts]
    if not has_both_classes(labels):
        return {}
    model, flags = Ranking(labels, probabilities[counts], design.weights), is_flagged[counts].astype(float)
    model_auc, rule_auc = model.auc(), Ranking(labels, scores[counts], design.weights).auc()
    of_rule = of_flags(labels, flags, design.weights)
    statistics = {
        "model_auc": model_auc,
        "rule_auc": rule_auc,
        "auc_difference": model_auc - rule_auc,
        "rule_sensitivity": of_rule["sensitivity"],
        "rule_specificity": of_rule["specificity"],
    }
    if (labels * flags).any():
        rule_tested, model_tested = mean(flags, design.weights, (0, 1)), _to_find(model, labels * flags, design.weights)
        statistics |= {
            "rule_tested": rule_tested,
            "model_tested": model_tested,
            "tested_difference": model_tested - rule_tested,
        }
    return estimates(statistics, design)


def _to_find(model: Ranking, found_by_rule: np.ndarray, weights: np.ndarray) -> Statistic:
    # The two sums are taken in different orders, so they can differ in their last digits.
    last_level = np.searchsorted(model.found, weights @ found_by_rule * (1 - 1e-12))
    is_tested = (model.level_of_row <= last_level).astype(float)
    tested = mean(is_tested, weights, (0, 1))
    rate = model.rate_around(tested.value) if tested.value < 1 - 1e-9 else 0
    if not rate:
        return Statistic(tested.value, np.full(len(weights), np.nan))
    # For each case that the rule finds and the model misses, the model must go further down its list.
    further = (found_by_rule - model.labels * is_tested) / rate / model.everyone
    return Statistic(tested.value, tested.influence + further, (0, 1))
