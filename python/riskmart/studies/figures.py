"""The three columns of a study, and the measures that fill them."""

from typing import Any

import numpy as np

from riskmart.evaluation.metrics import has_both_classes
from riskmart.evaluation.ranking import Ranking
from riskmart.evaluation.statistic import Estimate

Table = list[dict[str, Any]]
OTHER_COHORT = "no claim: not the paper's cohort"


def compared(figure: str, published: Any, protocol: Any, default: Any = None, verdict: str = "") -> dict[str, Any]:
    return {"figure": figure, "published": published, "protocol": protocol, "default": default, "verdict": verdict}


def judge(ours: Estimate, published: float, is_same_cohort: bool, is_leaky: bool) -> str:
    """We are ahead only on the paper's own cohort, and only if our whole interval is."""
    if not is_same_cohort:
        return OTHER_COHORT
    if is_leaky:
        return "no claim: the published figure leaks"
    return "ahead" if ours.ci_low > published else "behind" if ours.ci_high < published else "level"


def ranking(labels: np.ndarray, risks: np.ndarray) -> Ranking:
    return Ranking(labels, risks, np.ones(len(labels)))


def auc(labels: np.ndarray, risks: np.ndarray) -> float | None:
    return ranking(labels, risks).auc().value if has_both_classes(labels) else None


def lift(labels: np.ndarray, risks: np.ndarray, depth: float | None = None) -> float:
    """In the top `depth`, which by default is the prevalence."""
    depth = depth or labels.mean()
    return ranking(labels, risks).captured(depth).value / depth
