"""Finding the wrong values in a recipe, before any patient is read."""

import re
import typing
import warnings
from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any

import numpy as np
from pydantic import ConfigDict, TypeAdapter, ValidationError
from sklearn.base import BaseEstimator, clone, is_classifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import check_scoring
from sklearn.model_selection import ParameterGrid, check_cv
from sklearn.pipeline import Pipeline
from sklearn.svm import LinearSVC
from xgboost import XGBModel

from riskmart.errors import RiskmartError
from riskmart.estimators.layers import Layers
from riskmart.progress import say
from riskmart.training.shared_steps import describe
from riskmart.training.steps import located

# These check their values, or which of them go together, only as they fit.
CHECKED_BY_FITTING = (XGBModel, LogisticRegression, LinearSVC)
KEEPS_ROWS = re.compile(
    r"KNeighbors|RadiusNeighbors|KNNImputer|^(Nu)?SVC|GaussianProcess|KernelPCA|Nystroem|^Label[PS]"
)


def check_values(models: dict[str, Pipeline], ensemble: BaseEstimator) -> None:
    """Raises ValueError. Where YAML had to give a list for a tuple, the parameter becomes one."""
    checked: set[str] = set()
    for name, model in models.items():
        with located(f"model {name}"):
            for estimator in _within([step for _, step in model.steps]):
                if (description := describe(estimator)) not in checked:
                    _check(estimator)
                    checked.add(description if description == describe(estimator) else "")
    stages = ensemble.stages if isinstance(ensemble, Layers) else [("final", [*range(len(models))], ensemble)]
    for name, columns, blend in stages:
        with located(f"ensemble {name}"):
            if not is_classifier(blend) or not hasattr(blend, "predict_proba"):
                raise ValueError(f"{type(blend).__name__} is not a classifier that gives probabilities.")
            for estimator in _within(blend):
                _check(estimator)
            if len(getattr(blend, "weights", None) or columns) != len(columns) and _is_ours(blend):
                raise ValueError(f"there are {len(blend.weights)} weights for {len(columns)} members.")


def _within(value: Any) -> Iterator[BaseEstimator]:
    if isinstance(value, BaseEstimator):
        yield from _within(value.get_params(deep=False))
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _within(item)


def _check(estimator: Any) -> None:
    name = type(estimator).__name__
    for module, extra in getattr(estimator, "needs", {}).items():
        if not find_spec(module):
            raise ValueError(f"{name} needs {module}. In riskmart's checkout, run: pip install '.[{extra}]'")
    if KEEPS_ROWS.search(name):
        say(f"Note: {name} keeps training rows, so guard this run's model file as you do the data.")
    try:
        if _is_ours(estimator):
            _check_annotated(estimator)
        elif hasattr(estimator, "_parameter_constraints"):
            _check_constrained(estimator)
        if hasattr(estimator, "param_grid") or hasattr(estimator, "param_distributions"):
            _check_search(estimator)
        if isinstance(estimator, CHECKED_BY_FITTING):
            _try_fitting(estimator)
    except (ValueError, TypeError, AttributeError, RiskmartError) as error:
        # XGBoost adds the time, its own source line and a stack trace.
        cause = re.sub(r"\[[\d:]+\] \S+: ", "", str(error).partition("Stack trace")[0])
        raise ValueError(f"{name}: {cause}") from error


def _is_ours(estimator: Any) -> bool:
    return type(estimator).__module__.startswith("riskmart.")


def _check_annotated(estimator: Any) -> None:
    for parameter, adapter in _adapters(type(estimator)).items():
        value = getattr(estimator, parameter)
        try:
            adapter.validate_python(value)
        except ValidationError as error:
            wanted = error.errors()[0]["msg"].removeprefix("Input ")
            raise ValueError(f"{parameter} {wanted}, not {value!r}.") from error


def _adapters(estimator_class: Any) -> dict[str, TypeAdapter]:
    hints = typing.get_type_hints(estimator_class.__init__, include_extras=True)
    config = ConfigDict(strict=True, arbitrary_types_allowed=True)
    return {name: TypeAdapter(hint, config=config) for name, hint in hints.items() if name != "return"}


def _check_constrained(estimator: Any) -> None:
    """scikit-learn has no public way to check parameters without fitting."""
    for parameter, value in estimator.get_params(deep=False).items():
        if isinstance(value, list) and tuple in estimator._parameter_constraints.get(parameter, [None])[:1]:
            setattr(estimator, parameter, tuple(value))
    estimator._validate_params()
    if isinstance(getattr(estimator, "cv", None), int):
        check_cv(estimator.cv)


def _check_search(search: Any) -> None:
    check_scoring(search.estimator, search.scoring)
    for candidate in ParameterGrid(getattr(search, "param_grid", None) or search.param_distributions):
        known = search.estimator.get_params()
        if unknown := candidate.keys() - known.keys():
            raise ValueError(f"{type(search.estimator).__name__} has no parameter {min(unknown)}.")
        for estimator in _within(clone(search.estimator).set_params(**candidate)):
            _check(estimator)


def _try_fitting(estimator: Any) -> None:
    trial = clone(estimator)
    if isinstance(trial, XGBModel):
        rounds = trial.n_estimators
        if rounds is not None and (not isinstance(rounds, int) or rounds < 1):
            raise ValueError(f"n_estimators should be a whole number of 1 or more, not {rounds!r}.")
        # Constraints name columns, which these made-up rows lack.
        trial.set_params(n_estimators=1, monotone_constraints=None, interaction_constraints=None)
    with warnings.catch_warnings(action="ignore"):
        trial.fit(np.arange(8.0)[:, None], np.arange(8) % 2)
