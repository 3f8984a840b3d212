"""Holding a challenger's risks against the champion's, for the same rows."""

import math
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from riskmart.evaluation.metrics import SMALLEST_PROBABILITY, measure
from riskmart.evaluation.statistic import mean
from riskmart.training.results import WEIGHTED, designs_of
from riskmart.unattended.rule import LEAST_SLOPE, Rule

IDEALS = {"calibration_intercept": 0, "calibration_slope": 1}


@dataclass(frozen=True)
class Verdict:
    is_promoted: bool
    reason: str
    # Named as the columns of ml.decisions.
    figures: dict[str, float | str] = field(default_factory=dict)


def judge(rows: pd.DataFrame, champion: np.ndarray, challenger: np.ndarray, rule: Rule, compared_on: str) -> Verdict:
    """Survey weights count, since the risks are calibrated to the population."""
    labels = rows.label.to_numpy()
    cases = int(labels.sum())
    figures: dict = {"compared_on": compared_on, "rows": len(rows), "cases": cases}
    basis = f"On {compared_on} ({len(rows):,} rows, {cases:,} cases)"
    if min(cases, len(rows) - cases) < rule.min_cases:
        return Verdict(False, f"{basis}, too few to judge by: it takes {rule.min_cases} of each class.", figures)

    designs = designs_of(rows)
    design = designs.get(WEIGHTED, designs[""])
    for side, risks in (("champion", champion), ("challenger", challenger)):
        metrics = measure(labels, risks, None, design)
        figures |= {f"{side}_{name}": metrics[name].value for name in ("log_loss", *IDEALS) if name in metrics}
    paired = mean(_losses(labels, challenger) - _losses(labels, champion), design.weights).estimate(design)
    # There is no interval when the two agree on every row.
    low, high = np.nan_to_num([paired.ci_low, paired.ci_high], nan=paired.value).tolist()
    figures |= {"log_loss_difference": paired.value, "ci_low": low, "ci_high": high}

    change = f"log loss changes by {paired.value:+.4f} (95% CI {low:+.4f} to {high:+.4f})"
    margin = rule.log_loss_margin * figures["champion_log_loss"]
    faults = [f"{change}, which may be worse than the margin of {margin:.4f}"] if high > margin else []
    if faults := faults + _calibration_faults(figures, rule):
        return Verdict(False, f"{basis}, {'; '.join(faults)}.", figures)
    return Verdict(True, f"{basis}, {change}, and calibration is within its margin.", figures)


def _losses(labels: np.ndarray, risks: np.ndarray) -> np.ndarray:
    return -np.log(np.maximum(np.where(labels == 1, risks, 1 - risks), SMALLEST_PROBABILITY))


def _calibration_faults(figures: dict, rule: Rule) -> list[str]:
    faults = []
    for name, ideal in IDEALS.items():
        old, new = figures.get(f"champion_{name}", math.inf), figures.get(f"challenger_{name}")
        words = f"the challenger's {name.replace('_', ' ')}"
        if new is None:
            faults.append(f"{words} cannot be measured")
        elif ideal and new < LEAST_SLOPE:
            faults.append(f"{words} is {new:.2f}, so the labels hardly follow the risks: check them")
        elif abs(new - ideal) > abs(old - ideal) + rule.calibration_margin:
            faults.append(f"{words} is {new:.2f} against {old:.2f}, beyond the margin of {rule.calibration_margin:g}")
    return faults
