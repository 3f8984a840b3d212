"""The points of a report's curves, in steps too coarse to show a patient."""

import numpy as np
import pandas as pd

from riskmart.evaluation.design import Design
from riskmart.evaluation.ranking import Ranking
from riskmart.evaluation.statistic import mean, share
from riskmart.reports.disclosure import coarse_levels

CURVE_STEPS = 100
CALIBRATION_GROUPS = 10

Values = np.ndarray | float


def cutoff_points(labels: np.ndarray, risks: np.ndarray, design: Design, least: int) -> pd.DataFrame:
    """One row a cutoff, from the highest down to the one that flags everyone."""
    ranking = Ranking(labels, risks, design.weights)
    counted = Ranking(labels, risks, np.ones(len(labels)))
    ends = coarse_levels(max(least, int(counted.all_cases) // CURVE_STEPS), counted.found, counted.false_alarms)
    cutoff, found, false_alarms = ranking.scores[ends], ranking.found[ends], ranking.false_alarms[ends]
    points = pd.DataFrame(
        {
            "cutoff": cutoff,
            "flagged": ranking.flagged[ends] / ranking.everyone,
            "sensitivity": found / ranking.all_cases,
            "specificity": 1 - false_alarms / ranking.all_others,
            "precision": found / ranking.flagged[ends],
            "accuracy": (found + ranking.all_others - false_alarms) / ranking.everyone,
        }
    )
    return points.assign(lift=points.sensitivity / points.flagged)


def calibration_points(labels: np.ndarray, risks: np.ndarray, design: Design, least: int) -> pd.DataFrame:
    """Predicted and observed risk in groups that expect as many cases each, so that each is about as precise."""
    counted = Ranking(labels, risks, np.ones(len(labels)))
    # Edges set by the cases observed would bias the rates observed.
    expected = np.cumsum(counted.scores * (counted.cases + counted.others))
    groups = int(np.clip(counted.all_cases // (2 * least), 1, CALIBRATION_GROUPS))
    edges = np.append(np.searchsorted(expected, expected[-1] * np.arange(1, groups) / groups), len(expected) - 1)
    ends = edges[coarse_levels(least, counted.found[edges], counted.false_alarms[edges])]
    group_of_row = np.searchsorted(ends, counted.level_of_row)
    points = []
    for group in np.unique(group_of_row):
        rows = group_of_row == group
        weights = design.weights[rows]
        if observed := share(labels[rows], np.ones(rows.sum()), weights):
            points.append((mean(risks[rows], weights).value, *observed.estimate(design[rows])))
    return pd.DataFrame(points, columns=["predicted", "observed", "ci_low", "ci_high"])


def net_benefit(prevalence: float, sensitivity: Values, specificity: Values, cutoff: np.ndarray) -> np.ndarray:
    """Cases found a person, less false alarms weighed at the cutoff's odds (Vickers and Elkin, 2006)."""
    return prevalence * sensitivity - (1 - prevalence) * (1 - specificity) * cutoff / (1 - cutoff)
