"""The one training loop: cross-validate a recipe, then fit it on all training rows."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
from joblib import Parallel, cpu_count, delayed
from sklearn.pipeline import Pipeline
from threadpoolctl import threadpool_limits

from riskmart.errors import RecipeError, RiskmartError
from riskmart.estimators.ensemble import FINAL, Ensemble, blended
from riskmart.estimators.layers import fit_blend
from riskmart.estimators.matrix import FeatureMatrix
from riskmart.progress import Countdown
from riskmart.training.recipe import Recipe
from riskmart.training.shared_steps import SharedSteps, beginnings

__all__ = ["FINAL", "NO_FOLD", "Fitted", "fit_recipe", "fits_at_once"]

# The fold of a row that is never left out, and of the fit that leaves out none.
NO_FOLD = -1
# Each fit holds its own copy of the training rows.
MOST_FITS_AT_ONCE = 6
BLEND_FOLDS = 5


@dataclass(frozen=True)
class Fitted:
    ensemble: Ensemble
    # By model, FINAL included: each row's probability from fits that left its fold out. NaN in NO_FOLD.
    out_of_fold: dict[str, np.ndarray]


def fit_recipe(
    recipe: Recipe,
    matrix: FeatureMatrix,
    labels: np.ndarray,
    weights: np.ndarray,
    folds: np.ndarray,
    refit: bool = True,
    out_of_bag: bool = False,
) -> Fitted:
    """Members learn unweighted, which ranks better. The ensemble uses the weights, to calibrate.

    The papers' protocols need more. One fold and NO_FOLD make a single split. Without `refit`, that split's
    members are shipped. With `out_of_bag`, a bagged member gives its out-of-bag probabilities in place of folds.
    """
    jobs = [
        (name, fold)
        for name, model in recipe.models.items()
        for fold in [NO_FOLD] * refit + list(range(folds.max() + 1))
        if fold == NO_FOLD or not (out_of_bag and hasattr(model[-1], "replicates"))
    ]
    members, out_of_fold = {}, {name: np.full(len(labels), np.nan) for name in recipe.models}
    with threadpool_limits(1):
        for name, fold, member, probabilities in _fit_members(recipe, jobs, matrix, labels, folds):
            if fold != NO_FOLD:
                out_of_fold[name][folds == fold] = probabilities
            if fold == NO_FOLD or not refit:
                members[name] = member
                bagged = _take_out_of_bag(member)
                out_of_fold[name] = bagged if out_of_bag and bagged is not None else out_of_fold[name]
        blend, blends = _fit_ensemble(recipe, np.column_stack(list(out_of_fold.values())), labels, weights, folds)
    return Fitted(Ensemble({name: members[name] for name in recipe.models}, blend), out_of_fold | blends)


def fits_at_once() -> int:
    return min(cpu_count(), MOST_FITS_AT_ONCE)


def _fit_members(
    recipe: Recipe, jobs: list[tuple[str, int]], matrix: FeatureMatrix, labels: np.ndarray, folds: np.ndarray
) -> Any:
    shared = {fold: SharedSteps([recipe.models[name] for name, of in jobs if of == fold]) for _, fold in set(jobs)}
    starts = {name: beginnings(model)[-1:] for name, model in recipe.models.items()}
    if len({keys[0][0] for keys in starts.values() if keys}) < len(starts):
        # Models that begin alike go one after another, so that few shared tables are in memory at once.
        jobs = sorted(jobs, key=lambda job: ((job[1] + 1) // 2, starts[job[0]], job[0]))

    def fit(name: str, fold: int) -> tuple[str, int, Pipeline, np.ndarray | None]:
        rows = folds == fold
        data = (matrix, labels, None) if fold == NO_FOLD else (matrix[~rows], labels[~rows], matrix[rows])
        try:
            return name, fold, *shared[fold].fit(recipe.models[name], *data)
        except (ValueError, TypeError, IndexError, RiskmartError) as error:
            raise _failure(recipe, f"model {name}", error) from error

    countdown = Countdown("fits", len(jobs))
    parallel = Parallel(fits_at_once(), prefer="threads", return_as="generator_unordered")
    for result in parallel(delayed(fit)(*job) for job in jobs):
        countdown.advance()
        yield result


def _take_out_of_bag(member: Pipeline) -> np.ndarray | None:
    """They are about patients, so they must not stay in the model."""
    return vars(member[-1]).pop("out_of_bag_", None)


def _fit_ensemble(
    recipe: Recipe, stacked: np.ndarray, labels: np.ndarray, weights: np.ndarray, folds: np.ndarray
) -> tuple[Any, dict[str, np.ndarray]]:
    """The blend, and its probabilities for each fold when fitted on the others."""

    def fit(rows: np.ndarray) -> Any:
        try:
            return fit_blend(recipe.ensemble, stacked[rows], labels[rows], weights[rows] / weights[rows].mean())
        except (ValueError, TypeError) as error:
            raise _failure(recipe, "the ensemble", error) from error

    is_scored = folds != NO_FOLD
    if folds.max() == 0:
        # A single split is cut up, so that the blend is not judged on the rows that chose it.
        folds = np.where(is_scored, np.argsort(np.lexsort((labels, is_scored))) % BLEND_FOLDS, NO_FOLD)
    by_blend: dict[str, np.ndarray] = defaultdict(lambda: np.full(len(labels), np.nan))
    for fold in np.unique(folds[is_scored]):
        for name, probabilities in blended(fit(is_scored & (folds != fold)), stacked[folds == fold]).items():
            by_blend[name][folds == fold] = probabilities
    return fit(is_scored), dict(by_blend)


def _failure(recipe: Recipe, place: str, error: Exception) -> RecipeError:
    cause = str(error).strip().partition("\n")[0]
    return RecipeError(f"In the recipe {recipe.name}, {place} cannot be fitted to these patients: {cause}")
