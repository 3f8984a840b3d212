import csv

import numpy as np
import pandas as pd
import pytest
import xgboost
from scipy import sparse
from scipy.special import logit
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import riskmart
from riskmart.estimators.additive import AdditiveLogistic
from riskmart.estimators.blend import CalibratedBlend
from riskmart.estimators.contributions import contributions
from riskmart.estimators.ensemble import Ensemble, positive_probability
from riskmart.estimators.inputs import LinearInputs, TreeInputs
from riskmart.estimators.matrix import FeatureMatrix
from riskmart.training.features import Layout
from riskmart.training.reasons import top_reasons
from support import HOSTILE

LAYOUT = Layout(["noise", "age"], ["sex"], {"drug:a": "drug:a", "sex=f": "sex", "sex=m": "sex"})


def without_noise(matrix):
    return FeatureMatrix(matrix.numbers[:, 1:], matrix.codes, matrix.number_names[1:], matrix.code_names)


def fitted(*steps):
    """The log-odds are age + 2 for the drug + 1 for a man."""
    random = np.random.default_rng(0)
    numbers, (drug, is_male) = random.normal(size=(2000, 2)), random.integers(2, size=(2, 2000))
    labels = numbers[:, 1] + 2 * drug + is_male + random.logistic(size=2000) > 2
    codes = sparse.csr_array(np.column_stack([drug, 1 - is_male, is_male]).astype(np.float32))
    matrix = FeatureMatrix(numbers.astype(np.float32), codes, tuple(LAYOUT.numbers), tuple(LAYOUT.codes))
    member = make_pipeline(*steps).fit(matrix, labels)
    blend = CalibratedBlend().fit(positive_probability(member, matrix)[:, None], labels)
    return Ensemble({"member": member}, blend), matrix


@pytest.mark.parametrize(
    "steps",
    [
        (FunctionTransformer(without_noise), LinearInputs(), LogisticRegression()),
        (FunctionTransformer(without_noise), TreeInputs(), xgboost.XGBClassifier(n_estimators=5, n_jobs=1)),
        (LinearInputs(bends=0), SelectKBest(k=4), LogisticRegression()),
        (AdditiveLogistic({"sex": None, "age": None, "drug:a": None}),),
    ],
)
def test_contributions_add_up_and_see_through_a_selection(steps):
    ensemble, matrix = fitted(*steps)
    parts = contributions(ensemble, matrix).toarray()
    assert np.ptp(logit(ensemble.probabilities(matrix)) - parts.sum(axis=1)) < 1e-4
    assert not parts[:, 0].any()
    assert np.corrcoef(parts[:, 1], matrix.numbers[:, 1])[0, 1] > 0.8


def test_reasons_are_what_raises_the_risk_strongest_first():
    ensemble, matrix = fitted(FunctionTransformer(without_noise), LinearInputs(bends=0), LogisticRegression())
    numbers, codes = np.array([[0, 1.25], [0, -1]], np.float32), sparse.csr_array([[1.0, 0, 1], [0, 1, 0]])
    two = FeatureMatrix(numbers, codes, matrix.number_names, matrix.code_names)
    high, low = top_reasons(ensemble, LAYOUT, two, {"age": "Age."}, 5).to_pylist()
    assert [(each["rank"], each["feature"], each["value"]) for each in high] == [
        (1, "drug:a", "1"),
        (2, "age", "1.25"),
        (3, "sex", "m"),
    ]
    assert low == []


def test_the_outreach_list_is_ranked_without_known_cases_and_holds_no_formula(warehouse, tmp_path):
    task = "nhanes_diabetes"
    warehouse.change_marts("update marts.feature_catalog set description = ?")
    riskmart.train(task, recipe="questionnaire")
    riskmart.score(task, reasons=2, output=tmp_path / "it's.csv")
    with (tmp_path / "it's.csv").open(newline="") as file:
        listed = list(csv.DictReader(file))
    expected = "select patient_id from ml.scores where label is distinct from 1 order by probability desc, patient_id"
    assert [(row["patient_id"],) for row in listed] == warehouse.rows(expected)
    assert listed[0]["reason_1"].startswith(f"'{HOSTILE}: ")
    ranks = f"select rank from ml.reasons where patient_id = '{listed[0]['patient_id']}' order by contribution desc"
    assert warehouse.rows(ranks) == [(1,), (2,)]

    scored = riskmart.score(task, reasons=1, output=tmp_path / "all.parquet", include_known=True)["scored"]
    everyone = pd.read_parquet(tmp_path / "all.parquet")
    assert len(everyone) == scored > len(listed)
    assert everyone.reason_1[0].startswith(HOSTILE)

    with pytest.raises(riskmart.RiskmartError, match=r"\.csv or \.parquet"):
        riskmart.score(task, output=tmp_path / "list.xlsx")
    riskmart.score(task)
    assert warehouse.rows("from ml.reasons") == []


def test_a_patient_with_several_index_dates_is_listed_once_at_the_latest(warehouse, tmp_path):
    task = "pharmacy_diabetes"
    riskmart.train(task)
    riskmart.score(task, output=tmp_path / "list.parquet")
    listed = pd.read_parquet(tmp_path / "list.parquet")
    expected = warehouse.rows(f"""
        select patient_id, max(index_date) from marts.labels where task = '{task}'
        group by patient_id
        having count(*) filter (label = 1) = 0 and arg_max(not_scored_because is null, index_date)
    """)
    assert len(expected) > 100
    assert sorted(zip(listed.patient_id, listed.index_date, strict=True)) == sorted(expected)
