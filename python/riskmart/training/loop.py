"""The one training loop: cross-validate a recipe, then fit it on all training rows."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from joblib import Parallel, cpu_count, delayed
from sklearn.base import clone
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import has_fit_parameter
from threadpoolctl import threadpool_limits

from riskmart.estimators.ensemble import Ensemble, positive_probability
from riskmart.estimators.matrix import FeatureMatrix
from riskmart.training.recipe import Recipe

FINAL = "final"
# Each fit holds its own copy of the training rows.
MOST_FITS_AT_ONCE = 6


@dataclass(frozen=True)
class Fitted:
    ensemble: Ensemble
    # By model, FINAL included: each row's probability from fits that left its fold out.
    out_of_fold: dict[str, np.ndarray]


def fit_recipe(
    recipe: Recipe, matrix: FeatureMatrix, labels: np.ndarray, weights: np.ndarray, folds: np.ndarray
) -> Fitted:
    """Members learn unweighted, which ranks better. The ensemble uses the weights, to calibrate."""
    held_out = [folds == fold for fold in range(recipe.folds)]
    jobs = [(name, rows) for name in recipe.models for rows in [None, *held_out]]
    with threadpool_limits(1):
        results = Parallel(min(cpu_count(), MOST_FITS_AT_ONCE), prefer="threads")(
            delayed(_fit_member)(recipe.models[name], matrix, labels, rows) for name, rows in jobs
        )
    members, out_of_fold = {}, {name: np.empty(len(labels)) for name in recipe.models}
    for (name, rows), result in zip(jobs, results, strict=True):
        if rows is None:
            members[name] = result
        else:
            out_of_fold[name][rows] = result

    stacked = np.column_stack(list(out_of_fold.values()))
    out_of_fold[FINAL] = np.empty(len(labels))
    for rows in held_out:
        blend = _fit_blend(recipe, stacked[~rows], labels[~rows], weights[~rows])
        out_of_fold[FINAL][rows] = positive_probability(blend, stacked[rows])
    return Fitted(Ensemble(members, _fit_blend(recipe, stacked, labels, weights)), out_of_fold)


def _fit_member(model: Pipeline, matrix: FeatureMatrix, labels: np.ndarray, held_out: np.ndarray | None) -> Any:
    """The model fitted on all rows or, given rows to hold out, its probabilities for them."""
    if held_out is None:
        return clone(model).fit(matrix, labels)
    return positive_probability(clone(model).fit(matrix[~held_out], labels[~held_out]), matrix[held_out])


def _fit_blend(recipe: Recipe, probabilities: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> Any:
    if has_fit_parameter(recipe.ensemble, "sample_weight"):
        return clone(recipe.ensemble).fit(probabilities, labels, sample_weight=weights / weights.mean())
    return clone(recipe.ensemble).fit(probabilities, labels)
