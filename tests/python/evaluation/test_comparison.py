import numpy as np
import pytest
from scipy.special import expit

from riskmart.evaluation.comparison import compare
from riskmart.evaluation.design import Design


def test_the_model_tests_down_its_list_until_it_has_the_rules_cases():
    labels = np.array([1, 0, 1, 0, 0, 1, 0, 0, 0, 0])
    flags = np.array([1, 1, 0, 1, 1, 1, 1, 0, 0, 0])
    found = compare(labels, np.linspace(0.9, 0.1, 10), flags, flags == 1, Design.simple(10))
    # The rule tests 6 and finds 2. Of the 21 pairs the model orders 7 + 6 + 4 rightly, and the rule 6, with 11 ties.
    expected = {"rule_tested": 0.6, "model_tested": 0.3, "tested_difference": -0.3, "auc_difference": 5.5 / 21}
    assert {name: found[name].value for name in expected} == pytest.approx(expected)


def compared(seed, rows):
    random = np.random.default_rng(seed)
    log_odds = random.normal(-1.5, 1.2, rows)
    labels, points = random.random(rows) < expit(log_odds), np.round(log_odds + random.normal(size=rows))
    return compare(labels, expit(log_odds), points, points >= -1, Design.simple(rows))


def test_paired_intervals_cover_the_truth_95_times_in_100():
    samples = [compared(seed, 2000) for seed in range(1200)]
    for name, (value, _, _) in compared(1000, 500_000).items():
        coverage = np.mean([sample[name].ci_low <= value <= sample[name].ci_high for sample in samples])
        assert 0.91 <= coverage <= 0.985, name
