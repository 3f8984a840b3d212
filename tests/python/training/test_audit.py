import numpy as np
import pytest
from scipy import sparse

from riskmart.errors import LeakError
from riskmart.estimators.matrix import FeatureMatrix
from riskmart.training.audit import audit

LABELS = np.repeat([1, 0], [200, 800])
NOISE = np.random.default_rng(0).normal(size=1000)


def check(column, labels=LABELS, exempt=(), as_code=False):
    column = np.asarray(column, np.float32)[:, None]
    audit(FeatureMatrix.from_array(sparse.csr_array(column) if as_code else column), labels, ["f"], set(exempt), "t")


def marked(cases, others, value, rest=NOISE):
    column = np.broadcast_to(rest, 1000).astype(float)
    column[:cases] = column[1000 - others :] = value
    return column


@pytest.mark.parametrize(
    ("column", "as_code", "finding"),
    [
        (marked(45, 5, 7), False, "is 7 for 50 people, 90%"),
        (marked(60, 0, np.nan), False, "is missing for 60 people, 100%"),
        (marked(60, 0, 0, rest=np.nan), False, "is present for 60 people"),
        (marked(60, 0, 2, rest=0), True, "is present for 60 people"),
        (marked(60, 0, 0, rest=1), True, "is zero or absent for 60 people"),
        (NOISE + 3 * LABELS, False, "alone has an AUC of 0.9[89]"),
        (NOISE - 3 * LABELS, False, "alone has an AUC of 0.9[89]"),
    ],
)
def test_a_leak_stops_training_unless_known_beforehand(column, as_code, finding):
    with pytest.raises(LeakError, match=finding):
        check(column, as_code=as_code)
    check(column, exempt=["f"], as_code=as_code)


@pytest.mark.parametrize("column", [marked(49, 0, 7), marked(44, 6, 7), NOISE + LABELS, np.full(1000, np.nan)])
def test_what_falls_short_of_the_limits_passes(column):
    assert check(column) is None


def test_ninety_percent_is_no_leak_where_most_people_are_cases():
    assert check(marked(45, 5, 7), labels=np.repeat([1, 0], [800, 200])) is None
