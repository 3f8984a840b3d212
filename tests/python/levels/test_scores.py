"""What macros/best_levels.sql scores and in which order, against figures from elsewhere."""

import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import riskmart
from riskmart.levels.macros import run_macro

MEDS = {"packaged": "pima_meds.csv", "vignette": "pima_meds_vignette_regenerated.csv"}


def scored(outcomes, members, **options):
    """`members` gives each level's patients, as positions in `outcomes`."""
    wide = pd.DataFrame({"id": range(len(outcomes)), "y": outcomes})
    long = pd.DataFrame([(id, level) for level, ids in members.items() for id in ids], columns=["id", "drug"])
    tables = {"d": wide, "longsheet": long}
    return run_macro("get_best_levels", tables, id="id", groups="drug", outcome="y", **options).set_index("level")


@pytest.mark.parametrize("data", MEDS)
@pytest.mark.parametrize(("kind", "outcome"), [("classification", "diabetes"), ("regression", "age")])
def test_pima_equals_the_reference(real_data, reference, data, kind, outcome):
    wide, long = (pd.read_csv(real_data / "pima" / name) for name in ("pima_diabetes.csv", MEDS[data]))
    expected = pd.read_csv(reference / "expected" / f"best_levels_{kind}.csv")
    expected = expected[(expected.data == data) & (expected.get("formula", "documented") == "documented")]
    names = {"id": "patient_id", "groups": "medication", "outcome": outcome}
    found = run_macro("get_best_levels", {"d": wide, "longsheet": long}, **names)
    assert found.score.tolist() == pytest.approx(expected.omega.tolist(), rel=1e-10)
    assert found.patients.tolist() == expected.n.tolist()
    assert riskmart.get_best_levels(wide, long, **names, n_levels=4) == expected.medication.tolist()[:4]


def test_pure_and_universal_levels_are_moved_half_a_patient():
    # The last patient has no level, so N is 4.
    found = scored([1, 1, 0, 0, 1], {"all": [0, 1, 2, 3], "ill": [0, 1, 1], "well": [2]})
    assert found.score.to_dict() == pytest.approx(
        {
            "well": math.log(1 - 0.5 / 4) ** 2 * math.log(4),
            "ill": math.log(1 - 0.5 / 4) ** 2 * math.log(2),
            "all": math.log(2) ** 2 * -math.log(3.5 / 4),
        }
    )
    assert list(found.side.items()) == [("well", "negative"), ("ill", "positive"), ("all", "negative")]


def test_a_level_with_no_spread_is_neither_infinite_nor_dropped():
    outcomes = [10, 11, 12, 10, 11, 12, 7, 7, 8, 0, 1, 0, 1]
    found = scored(outcomes, {"high": range(6), "twins": [6, 7], "alone": [8], "low": range(9, 13)})
    assert found.index.tolist() == ["low", "high", "alone", "twins"]
    assert found.score["twins"] == pytest.approx((7 - np.mean(outcomes)) / (np.std(outcomes, ddof=1) / 2**0.5))


def test_a_score_of_zero_does_not_push_out_the_positive_side():
    found = scored([1, 2, 4, 6, 8, 9], {"low": [0, 1], "middle": [2, 3], "high": [4, 5]})
    assert found.index.tolist() == ["low", "high", "middle"]


@pytest.mark.parametrize("method", ["documented", "evidence"])
def test_one_patient_levels_alone_are_still_ranked(method):
    assert scored([2, 3, 9], {"a": [0], "b": [1], "c": [2]}, method=method).index.tolist() == ["a", "c", "b"]


@pytest.mark.parametrize("method", ["documented", "evidence"])
@pytest.mark.parametrize("outcomes", [[1, 1, 0], [0.1, 0.1, 5]])
def test_tied_levels_come_in_sorted_order(method, outcomes):
    assert scored(outcomes, dict.fromkeys("cab", (0, 1)), method=method).index.tolist() == ["a", "b", "c"]


@pytest.mark.parametrize("seed", range(3))
def test_evidence_is_the_usual_test_statistic(seed):
    random = np.random.default_rng(seed)
    has = random.random((6, 200)) < np.linspace(0.02, 0.7, 6)[:, None]
    members = {level: np.flatnonzero(row) for level, row in enumerate(has)}
    labels, amounts = random.random(200) < 0.2, random.normal(size=200)
    classes, numbers = (scored(outcomes, members, method="evidence") for outcomes in (labels, amounts))
    for level, row in enumerate(has):
        test = stats.chi2_contingency(pd.crosstab(row, labels), correction=False, lambda_="log-likelihood")
        assert classes.score[level] == pytest.approx(test.statistic, abs=1e-8)
        assert (classes.side[level] == "positive") == (labels[row].mean() > labels.mean())
        assert numbers.score[level] == pytest.approx(200 * stats.pearsonr(row, amounts).statistic ** 2, abs=1e-8)


def test_evidence_prefers_a_common_level_to_a_tiny_pure_one():
    outcomes = [1] * 50 + [0] * 150
    members = {"tiny": [0], "common": range(5, 55), "x": range(60, 200), "y": range(70, 200), "z": range(80, 200)}
    assert scored(outcomes, members).index[1] == "tiny"
    assert scored(outcomes, members, method="evidence").index[1] == "common"


@pytest.mark.parametrize("method", ["documented", "evidence"])
def test_cohesion_weight_trades_purity_against_size(method):
    outcomes = [1] * 50 + [0] * 150
    members = {"pure": range(20), "large": range(15, 100), "x": range(60, 200), "y": range(70, 200)}
    assert scored(outcomes, members, method=method, cohesion_weight=0).index[1] == "large"
    assert scored(outcomes, members, method=method, cohesion_weight=4).index[1] == "pure"
