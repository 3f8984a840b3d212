"""How far each column moves each patient's log-odds."""

import numpy as np
import xgboost
from scipy import sparse
from sklearn.pipeline import Pipeline

from riskmart.estimators.blend import CalibratedBlend
from riskmart.estimators.ensemble import Ensemble
from riskmart.estimators.matrix import FeatureMatrix


def contributions(ensemble: Ensemble, matrix: FeatureMatrix) -> sparse.csr_array | None:
    """One row a patient and one column for each of the matrix's. None if the ensemble cannot be split so.

    A row's sum differs from the patient's log-odds by the same constant for everyone.
    """
    if not isinstance(ensemble.blend, CalibratedBlend):
        return None
    total = sparse.csr_array(matrix.shape)
    for weight, member in zip(ensemble.blend.weights_, ensemble.members.values(), strict=True):
        part = _member_contributions(member, matrix)
        if part is None:
            return None
        total = total + weight * part
    return total


def _member_contributions(member: Pipeline, matrix: FeatureMatrix) -> sparse.csr_array | None:
    if len(member) != 2 or not hasattr(member[0], "origins_"):
        return None
    origins, inputs, learner = member[0].origins_, member[0].transform(matrix), member[1]
    if isinstance(learner, xgboost.XGBClassifier):
        booster = learner.get_booster()
        by_input = booster.predict(xgboost.DMatrix(inputs), pred_contribs=True, approx_contribs=True)[:, :-1]
    elif hasattr(learner, "coef_"):
        by_input = sparse.csr_array(inputs) * learner.coef_.ravel()
    else:
        return None
    places = (np.arange(len(origins)), origins)
    to_columns = sparse.csr_array((np.ones(len(origins)), places), shape=(len(origins), matrix.shape[1]))
    return sparse.csr_array(by_input) @ to_columns
