import numpy as np
from scipy import sparse
from sklearn.utils.estimator_checks import parametrize_with_checks

from riskmart.estimators.inputs import LinearInputs, TreeInputs
from riskmart.estimators.matrix import FeatureMatrix


@parametrize_with_checks([TreeInputs(min_patients=1), LinearInputs(min_patients=1)])
def test_scikit_learn_s_checks(estimator, check):
    check(estimator)


def matrix(numbers, codes):
    return FeatureMatrix(
        np.array(numbers, np.float32), sparse.csr_array(np.array(codes, np.float32)), ("a",), ("c", "d")
    )


TRAINING = matrix([[0], [2], [4], [np.nan], [np.nan]], [[1, 0], [1, 0], [0, 1], [0, 0], [0, 0]])


def test_trees_can_tell_zero_from_unknown_and_rare_codes_go():
    result = TreeInputs(min_patients=2).fit_transform(TRAINING).tocoo()
    cells = set(zip(result.row, result.col, result.data, strict=True))
    assert cells == {(0, 0, 0), (1, 0, 2), (2, 0, 4), (0, 1, 1), (1, 1, 1)}


def test_linear_inputs_use_the_training_rows_range_mean_and_spread():
    fitted = LinearInputs(bends=1, tail=0, min_patients=2, code_scale=2).fit(TRAINING)
    # The line has mean 2 and spread sqrt(8/3). The hinge at the median takes 2, 2 and 4, with mean 8/3.
    spread = np.sqrt(8 / 3)
    expected = [[2 / spread, (4 / 3) / spread, 0, 2 * np.log(4)], [0, 0, 1, 0]]
    np.testing.assert_allclose(fitted.transform(matrix([[99], [np.nan]], [[3, 1], [0, 0]])), expected, rtol=1e-6)
