from types import SimpleNamespace

import pytest

from riskmart.evaluation.statistic import Estimate
from riskmart.reports.evidence import Figures
from riskmart.reports.verdict import verdict_on


def around(value, margin=0.03):
    return Estimate(value, value - margin, value + margin)


def verdict(auc=0.85, lead=0.05, weighted_lead=0.05, group_auc=0.8, intercept=0.0, slope=1.0):
    final = {"auc": auc, "mean_risk": 0.1, "prevalence": 0.1}
    final |= {"calibration_intercept": intercept, "calibration_slope": slope}
    rule = Figures(1000, 100, {"auc_difference": around(lead)}, {"auc_difference": around(weighted_lead)})
    evidence = SimpleNamespace(
        final=Figures(1000, 100, {name: around(value) for name, value in final.items()}),
        split="holdout",
        task=SimpleNamespace(is_for_scoring=True),
        rules=lambda split: [(SimpleNamespace(name="rule"), rule)],
        subgroups=lambda split: {"age": {"65+": Figures(300, 50, {"auc": around(group_auc)})}},
    )
    found = verdict_on(evidence)
    return " ".join([found.headline, *(text for _, text in found.findings)])


@pytest.mark.parametrize(
    ("figures", "said"),
    [
        ({}, "ranks people by risk well, and is better than the rule. Given"),
        ({}, "No clear error shows"),
        ({"auc": 0.52}, "Do not use it"),
        ({"auc": 0.65}, "poorly"),
        ({"lead": 0.02}, "not clearly different from the rule"),
        ({"weighted_lead": 0.02}, "not clearly different from the rule"),
        ({"lead": -0.05, "weighted_lead": -0.05}, "worse than the rule"),
        ({"group_auc": 0.51}, 'near chance for "age: 65+"'),
        ({"intercept": 0.4}, "too low on average"),
        ({"intercept": -0.4, "slope": 0.7}, "too high on average and too extreme"),
    ],
)
def test_the_verdict_follows_the_intervals(figures, said):
    assert said in verdict(**figures)
