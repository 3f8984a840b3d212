"""The select against the model's own predictions, on small marts full of awkward values."""

import duckdb
import jinja2
import numpy as np
import pandas as pd
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from riskmart.errors import InexpressibleError
from riskmart.exports.sql.query import scoring_query
from riskmart.exports.sql.syntax import single, text, total
from riskmart.training.features import learn_layout, read_matrix
from riskmart.training.loop import fit_recipe
from riskmart.training.recipe import load_recipe
from riskmart.training.tasks import Task

ROWS = 800
TASK = Task("it's {{ odd }}", "clinic", is_for_scoring=True, is_synthetic=True)
ODD_COLUMN = 'waist "cm"; --'
CODES = ["drug:o'brien's", "drug:{{ 1 / 0 }}", "drug:back\\slash\n", "drug:é", "DRUG:É"]
LEVELS = ["a'b", "{% raw %}", "x=y", None]

INPUTS = "riskmart.estimators.inputs"
TREES = [{f"{INPUTS}.TreeInputs": None}, {"xgboost.XGBClassifier": {"n_estimators": 40, "n_jobs": 1}}]
LINEAR = [{f"{INPUTS}.LinearInputs": None}, {"sklearn.linear_model.LogisticRegression": {"max_iter": 500}}]
SHAPES = {"order": {"knots": [0, 0.3, 1]}, ODD_COLUMN: None, "site": None, CODES[0]: None}
ADDITIVE = [{"riskmart.estimators.additive.AdditiveLogistic": {"shapes": SHAPES, "optional": [ODD_COLUMN, "site"]}}]
BEST = {"riskmart.levels.transformer.BestLevels": {"n_levels": 3}}


def with_trees(**parameters):
    return [TREES[0], {"xgboost.XGBClassifier": {"n_estimators": 5, "n_jobs": 1} | parameters}]


@pytest.fixture
def marts():
    random = np.random.default_rng(0)
    # Each patient has two index dates.
    keys = pd.DataFrame({"patient_id": (np.arange(ROWS) // 2).astype(str)})
    keys["index_date"] = pd.to_datetime(["2020-01-01", None] * (ROWS // 2))
    patients = keys.assign(
        # Tenths lie on the thresholds in single precision, and beside them in double.
        order=random.integers(0, 11, ROWS) / 10,
        **{ODD_COLUMN: np.where(random.random(ROWS) < 0.2, np.nan, random.normal(90, 9, ROWS))},
        ratio=random.choice([np.inf, -np.inf, 0, -1.5, 2], ROWS),
        is_flagged=random.random(ROWS) < 0.3,
        site=random.choice(LEVELS, ROWS),
    )
    counts = random.choice([0, 0, 0, 1, 2, 7, -1], (ROWS, len(CODES)))
    codes = pd.concat(keys.assign(feature=code, value=counts[:, i]) for i, code in enumerate(CODES)).sample(
        frac=0.7, random_state=0
    )
    risk = 3 * patients.order - 2 + patients[ODD_COLUMN].isna() + (patients.site == "a'b") + counts.sum(axis=1) / 8
    labels = keys.assign(task=TASK.name, label=(random.logistic(size=ROWS) < risk).astype(int))
    labels["not_scored_because"] = np.where(np.arange(ROWS) < 10, "moved away", None)
    connection = duckdb.connect()
    connection.execute("create schema marts")
    for name, frame in {"clinic_patients": patients, "clinic_codes": codes, "labels": labels}.items():
        connection.from_df(frame).select("* replace (index_date::date as index_date)").create(f"marts.{name}")
    features = dict.fromkeys(patients.columns[2:], "patients") | dict.fromkeys(CODES, "codes")
    return connection, labels, features


def fit(marts, tmp_path, models, use_codes=True):
    connection, labels, features = marts
    path = tmp_path / "recipe.yml"
    path.write_text(
        yaml.dump({"folds": 2, "models": models, "ensemble": {"riskmart.estimators.blend.CalibratedBlend": None}})
    )
    chosen = {name: mart for name, mart in features.items() if use_codes or (mart == "patients" and name != "site")}
    layout = learn_layout(connection, TASK, chosen, labels)
    matrix = read_matrix(connection, TASK, layout, labels)
    fitted = fit_recipe(load_recipe(str(path), 0), matrix, labels.label.to_numpy(), np.ones(ROWS), np.arange(ROWS) % 2)
    return fitted.ensemble, layout


@pytest.mark.parametrize(
    ("models", "use_codes"),
    [
        ({"trees": TREES, "linear": LINEAR}, True),
        ({"trees": TREES, "linear": LINEAR}, False),
        ({"additive": ADDITIVE}, True),
        ({"trees": [BEST, *TREES], "linear": [BEST, *LINEAR]}, True),
        ({"leaves": with_trees(gamma=1e9, base_score=0.2), "forest": with_trees(num_parallel_tree=3)}, True),
    ],
)
def test_the_select_gives_python_s_probabilities(marts, tmp_path, models, use_codes):
    connection = marts[0]
    ensemble, layout = fit(marts, tmp_path, models, use_codes)
    # What training never saw.
    connection.execute("""
        update marts.clinic_patients set site = 'new', "order" = 'nan', is_flagged = null where patient_id like '%7';
        update marts.clinic_patients set "order" = 1e30, ratio = null where patient_id like '%8';
        insert into marts.clinic_codes values ('20', null, 'drug:new', 1);
    """)
    query = scoring_query(ensemble, layout, TASK)
    assert jinja2.Template(query, keep_trailing_newline=True).render() == query
    scores = connection.execute(query).df()
    assert len(scores) == ROWS - 10
    assert not scores.patient_id.isin(list("01234")).any()
    expected = ensemble.probabilities(read_matrix(connection, TASK, layout, scores))
    assert expected.std() > 0.03
    np.testing.assert_allclose(scores.probability, expected, rtol=0, atol=2e-6)


@pytest.mark.parametrize(
    ("steps", "part"),
    [
        ([LINEAR[0], {"sklearn.naive_bayes.GaussianNB": None}], "LinearInputs followed by GaussianNB"),
        (with_trees(missing=0), "missing=0"),
        (with_trees(booster="gblinear"), "gblinear"),
    ],
)
def test_another_model_is_refused_by_name(marts, tmp_path, steps, part):
    with pytest.raises(InexpressibleError, match=part):
        scoring_query(*fit(marts, tmp_path, {"other": steps}), TASK)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.text("'\"\\{}%#$\n\r\x00-;aé"), st.floats(width=32, allow_nan=False, allow_infinity=False))
def test_constants_come_back_unchanged(value, number):
    assert duckdb.execute(f"select {text(value)}, {single(number)}").fetchall() == [(value, number)]
    assert not set(text(value)) & set("\\{}\n")


def test_a_sum_may_be_longer_than_an_expression_may_be_deep():
    assert duckdb.execute(f"select {total(['1'] * 2500)}").fetchall() == [(2500,)]
