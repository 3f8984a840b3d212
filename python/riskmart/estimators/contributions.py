"""How far each column moves each patient's log-odds."""

from typing import Any

import numpy as np
import pandas as pd
import xgboost
from scipy import sparse
from sklearn.base import OneToOneFeatureMixin
from sklearn.feature_selection import SelectorMixin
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
    inputs, origins, learner = matrix, np.arange(matrix.shape[1]), member[-1]
    for _, step in member.steps[:-1]:
        outputs = step.transform(inputs)
        sources = _sources(step, inputs, outputs)
        if sources is None:
            return None
        inputs, origins = outputs, origins[sources]
    if isinstance(learner, xgboost.XGBClassifier):
        booster = learner.get_booster()
        by_input = booster.predict(xgboost.DMatrix(inputs), pred_contribs=True, approx_contribs=True)[:, :-1]
    elif hasattr(learner, "coef_"):
        by_input = sparse.csr_array(inputs) * learner.coef_.ravel()
    elif hasattr(learner, "origins_"):
        # An additive model, whose transform gives its terms.
        by_input, origins = learner.transform(inputs), origins[learner.origins_]
    else:
        return None
    return sparse.csr_array(by_input) @ summing(origins, matrix.shape[1])


def _sources(step: Any, inputs: Any, outputs: Any) -> np.ndarray | None:
    """The input column behind each column that a step puts out. None for a step that mixes columns."""
    if hasattr(step, "origins_"):
        return step.origins_
    if isinstance(outputs, FeatureMatrix):
        places = pd.Index(inputs.names).get_indexer(outputs.names)
        return places if (places >= 0).all() else None
    if isinstance(step, SelectorMixin):
        return step.get_support(indices=True)
    return np.arange(inputs.shape[1]) if isinstance(step, OneToOneFeatureMixin) else None


def summing(targets: np.ndarray, width: int) -> sparse.csr_array:
    """Multiplying by this adds each column into the one that `targets` gives for it."""
    return sparse.csr_array((np.ones(len(targets)), (np.arange(len(targets)), targets)), shape=(len(targets), width))
