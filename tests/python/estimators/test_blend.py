import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.utils.estimator_checks import parametrize_with_checks

from riskmart.estimators.blend import CalibratedBlend

RANDOM = np.random.default_rng(0)
MARGINS = RANDOM.normal(size=(2000, 2))
WEIGHTS = RANDOM.uniform(0.2, 2, 2000)


@parametrize_with_checks([CalibratedBlend()])
def test_scikit_learn_s_checks(estimator, check):
    check(estimator)


def test_without_shrinkage_it_is_weighted_logistic_regression():
    labels = np.random.default_rng(1).random(2000) < expit(MARGINS @ [1.5, 0.3] - 1)
    blend = CalibratedBlend(shrinkage=0).fit(expit(MARGINS), labels, WEIGHTS)
    expected = LogisticRegression(C=np.inf, tol=1e-10).fit(MARGINS, labels, WEIGHTS)
    np.testing.assert_allclose(blend.predict_proba(expit(MARGINS)), expected.predict_proba(MARGINS), atol=1e-6)


def test_a_misleading_member_gets_no_weight_and_the_mean_is_the_prevalence():
    labels = np.random.default_rng(1).random(2000) < expit(MARGINS @ [1, -1])
    blend = CalibratedBlend().fit(expit(MARGINS), labels, WEIGHTS)
    assert blend.weights_[1] == 0
    assert WEIGHTS @ blend.predict_proba(expit(MARGINS))[:, 1] == pytest.approx(WEIGHTS @ labels)
