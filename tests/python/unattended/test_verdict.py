import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from riskmart.errors import TaskError
from riskmart.unattended.rule import Rule
from riskmart.unattended.verdict import judge

RANDOM = np.random.default_rng(0)
TRUTH = RANDOM.normal(-1, 1.3, 20_000)
LABELS = (RANDOM.random(len(TRUTH)) < expit(TRUTH)).astype(int)
NOISE = RANDOM.normal(0, 1, len(TRUTH))


def verdict(champion, challenger, labels=LABELS, rule=None):
    rows = pd.DataFrame({"patient_id": np.arange(len(labels)), "label": labels, "survey_weight": np.nan})
    return judge(rows, expit(champion), expit(challenger), rule or Rule(), "new rows")


@pytest.mark.parametrize(
    ("champion", "challenger", "is_promoted", "reason"),
    [
        (TRUTH + NOISE, TRUTH, True, "within its margin"),
        (TRUTH, TRUTH, True, "changes by +0.0000"),
        (TRUTH, TRUTH + NOISE / 2, False, "may be worse than the margin"),
        (TRUTH, TRUTH + 0.2, False, "calibration intercept is -0.2"),
        (TRUTH, 1.3 * (TRUTH + 1) - 1.1, False, "calibration slope is 0.7"),
        # Both are off after a real change in prevalence, and the challenger less so.
        (TRUTH - 0.8, TRUTH - 0.5, True, "within its margin"),
        # Labels that have nothing to do with the patients: flatter risks lose less, and must not win.
        (NOISE - 1, NOISE / 2 - 1, False, "labels hardly follow"),
    ],
)
def test_each_margin_decides(champion, challenger, is_promoted, reason):
    found = verdict(champion, challenger)
    assert found.is_promoted == is_promoted
    assert reason in found.reason


def test_the_interval_is_that_of_the_paired_differences():
    champion, challenger = TRUTH + NOISE, TRUTH
    gains = np.logaddexp(0, challenger) - np.logaddexp(0, champion) - LABELS * (challenger - champion)
    expected = gains.mean() + 1.959964 * gains.std(ddof=1) / np.sqrt(len(gains))
    assert verdict(champion, challenger).figures["ci_high"] == pytest.approx(expected)


@pytest.mark.parametrize("labels", [[], [1] * 49 + [0] * 500, [0] * 49 + [1] * 500])
def test_too_few_of_either_class_keep_the_champion(labels):
    found = verdict(TRUTH[: len(labels)], TRUTH[: len(labels)], np.array(labels, int))
    assert not found.is_promoted
    assert "it takes 50 of each class" in found.reason


@pytest.mark.parametrize("options", [{"min_cases": 1}, {"log_loss_margin": -1}, {"calibration_margin": np.nan}])
def test_a_rule_that_means_nothing_is_refused(options):
    with pytest.raises(TaskError):
        Rule(**options)
