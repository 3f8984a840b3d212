import numpy as np
import pytest
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.utils.estimator_checks import parametrize_with_checks

from riskmart.errors import RecipeError
from riskmart.estimators.additive import AdditiveLogistic
from riskmart.estimators.matrix import FeatureMatrix


@parametrize_with_checks([AdditiveLogistic()])
def test_is_a_scikit_learn_estimator(estimator, check):
    check(estimator)


def people(seed=0, rows=2000):
    """Risk rises with age and waist, which go together, falls with `dip` before it rises, and is higher in group b."""
    random = np.random.default_rng(seed)
    age, dip, group = random.normal(size=rows), random.uniform(-2, 2, rows), random.integers(2, size=rows)
    waist = 0.7 * age + random.normal(size=rows)
    labels = (random.random(rows) < expit(-2 + age + waist + np.abs(dip) / 2 + group)).astype(int)
    numbers, codes = np.column_stack([age, waist, dip]), sparse.csr_array(np.eye(2)[group])
    return FeatureMatrix(numbers, codes, ("age", "waist", "dip"), ("group=a", "group=b")), labels


def risks(model, matrix):
    return model.predict_proba(matrix)[:, 1]


def plain_regression(columns, labels):
    return risks(LogisticRegression(C=np.inf, tol=1e-10).fit(columns, labels), columns)


def test_straight_terms_are_a_logistic_regression():
    matrix, labels = people()
    model = AdditiveLogistic({"age": None, "waist": None, "group": None}, penalty=1e-6).fit(matrix, labels)
    columns = np.column_stack([matrix.numbers[:, :2], matrix.codes.toarray()[:, 1]])
    assert risks(model, matrix) == pytest.approx(plain_regression(columns, labels), abs=1e-4)


def test_without_an_optional_answer_it_is_the_model_that_never_asked():
    matrix, labels = people()
    model = AdditiveLogistic({"age": None, "waist": None}, ["waist"], penalty=1e-6).fit(matrix, labels)
    matrix.numbers[:, 1] = np.nan
    assert risks(model, matrix) == pytest.approx(plain_regression(matrix.numbers[:, :1], labels), abs=1e-4)


def test_an_unknown_answer_keeps_the_mean_risk():
    matrix, labels = people()
    model = AdditiveLogistic({"age": None, "waist": None}).fit(matrix, labels)
    matrix.numbers[:, 0] = np.nan
    assert risks(model, matrix).mean() == pytest.approx(labels.mean(), abs=1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_a_direction_holds_against_the_data(seed):
    matrix, labels = people(seed)

    def steps(direction):
        model = AdditiveLogistic({"dip": {"direction": direction, "knots": [-2, -1, 0, 1, 2]}}).fit(matrix, labels)
        return np.diff(model.tables_[0]["dip"]["values"])

    assert steps("free").min() < 0 < steps("free").max()
    assert steps("rising").min() >= 0 >= steps("falling").max()


def test_an_answer_that_nobody_gave_is_dropped():
    matrix, labels = people()
    matrix.numbers[:, 1] = np.nan
    assert AdditiveLogistic({"age": None, "waist": None}, ["waist"]).fit(matrix, labels).features_ == ["age"]


@pytest.mark.parametrize("shapes", [{"pulse": None}, {"age": {"direction": "up"}}, {"age": {"knots": [2, 1]}}])
def test_a_shape_that_cannot_be_used_is_named(shapes):
    with pytest.raises(RecipeError, match=next(iter(shapes))):
        AdditiveLogistic(shapes).fit(*people())
