import numpy as np
import pytest
from scipy.special import expit, logit
from sklearn import metrics as sk
from sklearn.linear_model import LogisticRegression

from riskmart.evaluation.calibration import calibration_intercept, calibration_slope
from riskmart.evaluation.design import Design
from riskmart.evaluation.metrics import measure
from riskmart.evaluation.ranking import Ranking


def draw(seed, rows=400, decimals=2):
    """Labels, risks with ties that are somewhat off, and weights."""
    random = np.random.default_rng(seed)
    log_odds = random.normal(-1, 1.2, rows)
    labels = (random.random(rows) < expit(log_odds)).astype(int)
    return labels, expit(1.3 * log_odds + 0.4).round(decimals).clip(0.01, 0.99), random.uniform(0.2, 5, rows)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("is_weighted", [False, True])
def test_values_match_scikit_learn(seed, is_weighted):
    labels, risks, weights = draw(seed)
    weights = weights if is_weighted else np.ones(len(labels))
    found = measure(labels, risks, 0.3, Design.of(weights, np.arange(len(labels))))
    flags, by = risks >= 0.3, {"sample_weight": weights}
    false_rates, true_rates, _ = sk.roc_curve(labels, risks, **by)
    (_, false_alarms), (_, cases_found) = sk.confusion_matrix(labels, flags, **by)
    line = LogisticRegression(C=np.inf, tol=1e-12).fit(logit(risks)[:, None], labels, **by)
    expected = {
        "auc": sk.roc_auc_score(labels, risks, **by),
        "average_precision": sk.average_precision_score(labels, risks, **by),
        "log_loss": sk.log_loss(labels, risks, **by),
        "brier": sk.brier_score_loss(labels, risks, **by),
        "ks": (true_rates - false_rates).max(),
        "precision": sk.precision_score(labels, flags, **by),
        "recall": sk.recall_score(labels, flags, **by),
        "sensitivity": sk.recall_score(labels, flags, **by),
        "specificity": sk.recall_score(labels, flags, pos_label=0, **by),
        "f1": sk.f1_score(labels, flags, **by),
        "accuracy": sk.accuracy_score(labels, flags, **by),
        "net_benefit": (cases_found - false_alarms * 3 / 7) / weights.sum(),
        "calibration_slope": line.coef_.item(),
    }
    assert {name: found[name].value for name in expected} == pytest.approx(expected, abs=1e-6)
    corrected = expit(logit(risks) + found["calibration_intercept"].value)
    assert weights @ corrected == pytest.approx(weights @ labels)
    assert all(low < value < high for value, low, high in found.values())


def test_lift_splits_a_tie_across_the_cutoff():
    # The top 2 of 20 are one case, and a quarter of four tied people of whom two are cases: 1.5 of 4 cases.
    labels = np.array([1, 1, 1, 0, 0, 1] + [0] * 14)
    found = measure(labels, np.array([0.9] + [0.5] * 4 + [0.1] * 15))
    assert (found["captured_response"].value, found["lift"].value) == pytest.approx((0.375, 3.75))


@pytest.mark.parametrize(
    "statistic",
    [
        lambda *rows: Ranking(*rows).auc(),
        lambda *rows: Ranking(*rows).average_precision(),
        lambda *rows: Ranking(*rows).ks(),
        lambda labels, risks, weights: calibration_slope(labels, logit(risks), weights),
        lambda labels, risks, weights: calibration_intercept(labels, logit(risks), weights),
    ],
)
def test_influence_is_the_derivative_by_each_weight(statistic):
    labels, risks, weights = draw(0, rows=60, decimals=1)
    steps = 1e-4 * np.eye(len(labels))
    slopes = [
        (statistic(labels, risks, weights + step).value - statistic(labels, risks, weights - step).value) / 2e-4
        for step in steps
    ]
    assert statistic(labels, risks, weights).influence == pytest.approx(slopes, abs=1e-5)


def test_intervals_cover_the_truth_95_times_in_100():
    truth = measure(*draw(1000, rows=400_000, decimals=6)[:2], 0.3)
    samples = [measure(*draw(seed, rows=1000, decimals=6)[:2], 0.3) for seed in range(400)]
    for name, (value, _, _) in truth.items():
        coverage = np.mean([sample[name].ci_low <= value <= sample[name].ci_high for sample in samples])
        assert 0.91 <= coverage <= 0.985, name


def test_repeating_each_patient_does_not_narrow_an_interval():
    labels, risks, _ = draw(0)
    repeated = Design.of(np.ones(3 * len(labels)), np.tile(np.arange(len(labels)), 3))
    assert measure(np.tile(labels, 3), np.tile(risks, 3), None, repeated)["auc"] == pytest.approx(
        measure(labels, risks)["auc"]
    )


def test_what_the_rows_cannot_give_is_left_out():
    assert "auc" not in measure(np.zeros(5, int), np.linspace(0.1, 0.5, 5), 0.3)
    separated = measure(np.array([0, 0, 1, 1]), np.array([0.0, 0.2, 0.8, 1.0]), 1.0)
    assert separated["auc"] == pytest.approx((1, np.nan, np.nan), nan_ok=True)
    assert not {"calibration_slope", "net_benefit"} & separated.keys()
    constant = measure(np.array([0, 0, 1, 1]), np.full(4, 0.2), 0.5)
    assert constant["auc"].value == 0.5
    assert not {"calibration_slope", "precision"} & constant.keys()
