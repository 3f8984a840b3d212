import numpy as np

from riskmart.estimators.matrix import FeatureMatrix
from riskmart.training.hide_missing import hide_missing


def test_gaps_take_training_values_in_the_named_features_only():
    training = FeatureMatrix.from_array(np.array([[1.0, 5], [2, 5]] + [[np.nan, np.nan]] * 50))
    holdout = FeatureMatrix.from_array(np.array([[9.0, 9]] + [[np.nan, np.nan]] * 50))
    hide_missing({"x0"}, training, holdout, seed=0)
    assert set(training.numbers[2:, 0]) == set(holdout.numbers[1:, 0]) == {1, 2}
    assert holdout.numbers[0, 0] == 9
    assert np.isnan(training.numbers[2:, 1]).all()
