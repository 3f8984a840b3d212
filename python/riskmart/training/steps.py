"""A recipe's steps as scikit-learn estimators."""

import inspect
import pkgutil
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from typing import Any

from sklearn.base import BaseEstimator, is_classifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.utils import get_tags

from riskmart.estimators.inputs import MatrixTransformer
from riskmart.store.model_file import TRUST_VARIABLE, is_trusted, trusted_packages

CLASS_NAME = re.compile(r"(\w+\.)+[A-Z]\w*")
FUNCTION_NAME = re.compile(r"(sklearn|numpy|scipy)(\.\w+)+")
MOST_SUGGESTED = 30


@contextmanager
def located(place: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"in {place}, {error}") from error


def suggestion(wrong: Any, known: Iterable[str]) -> str:
    known = list(known)
    close = get_close_matches(str(wrong), known, n=1)
    return f"Did you mean {close[0]}?" if close else f"Choose from: {', '.join(known[:MOST_SUGGESTED]) or 'none'}."


def build_model(steps: list[Any], seed: int) -> Pipeline:
    """Adds what a plain scikit-learn estimator lacks: a dense table before it, and probabilities after it."""
    if not steps:
        raise ValueError("there are no steps.")
    *transformers, learner = [build_estimator(step, seed) for step in steps]
    for step in transformers:
        if not hasattr(step, "transform"):
            raise ValueError(f"{type(step).__name__} transforms nothing, so it can only be the last step.")
    if not is_classifier(learner):
        raise ValueError(f"the last step must be a classifier, and {type(learner).__name__} is not.")
    # A stack says that it gives probabilities only once it is fitted.
    if not hasattr(learner, "predict_proba") and not hasattr(learner, "final_estimator"):
        if not hasattr(learner, "decision_function"):
            raise ValueError(f"{type(learner).__name__} gives neither probabilities nor scores, as it is set here.")
        learner = build_estimator({"sklearn.calibration.CalibratedClassifierCV": {"estimator": learner, "cv": 3}}, seed)
    chain = [*transformers, learner]
    place = next(place for place, step in enumerate(chain) if not getattr(step, "gives_matrix", False))
    if not _takes_matrix(chain[place]):
        unknown = "keep" if _handles_unknown(chain[place:]) else "mean"
        chain.insert(place, build_estimator({"riskmart.estimators.dense.DenseInputs": {"unknown": unknown}}, seed))
    return make_pipeline(*chain)


def build_estimator(step: Any, seed: int) -> BaseEstimator:
    step = {step: None} if isinstance(step, str) else step
    if not isinstance(step, dict) or len(step) != 1:
        raise ValueError(f"{step!r} should be one class name, with its parameters indented under it.")
    ((name, given),) = step.items()
    if not isinstance(given, dict | None):
        raise ValueError(f"the parameters of {name} should be written as name: value.")
    estimator_class = _find(str(name))
    if not (isinstance(estimator_class, type) and issubclass(estimator_class, BaseEstimator)):
        raise ValueError(f"{name} is not a scikit-learn estimator.")
    known = _parameter_names(estimator_class)
    for parameter in given or {}:
        if parameter not in known:
            raise ValueError(f"{name} has no parameter {parameter}. {suggestion(parameter, known)}")
    # Folds run side by side, and one thread each gives the same result on any machine.
    defaults = {"random_state": seed} | ({"n_jobs": 1} if name.startswith("xgboost.") else {})
    parameters = {key: value for key, value in defaults.items() if key in known}
    parameters |= {key: _value(value, seed) for key, value in (given or {}).items()}
    try:
        return estimator_class(**parameters)
    except TypeError as error:
        raise ValueError(f"{name} cannot be made: {error}.") from error


def _find(name: str) -> Any:
    # Importing runs a module's code, and so would opening a run that held its classes.
    if name.partition(".")[0] not in {"numpy", "scipy", *trusted_packages()}:
        raise ValueError(
            f"{name} is not in scikit-learn, XGBoost or riskmart. Give a class's full name, such as "
            f"sklearn.svm.LinearSVC, or list its package in {TRUST_VARIABLE} if you trust it."
        )
    try:
        return pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        module, _, last = name.rpartition(".")
        hint = ""
        with suppress(ImportError, AttributeError, ValueError):
            hint = suggestion(last, (item for item in dir(pkgutil.resolve_name(module)) if item[0].isupper()))
        raise ValueError(f"{name} cannot be imported. {hint}") from error


def _parameter_names(estimator_class: type[BaseEstimator]) -> list[str]:
    parameters = inspect.signature(estimator_class).parameters.values()
    if any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters):
        return list(estimator_class().get_params())
    return [parameter.name for parameter in parameters]


def _value(value: Any, seed: int) -> Any:
    """A parameter may be an estimator or a function, or hold some."""
    if isinstance(value, dict) and len(value) == 1 and CLASS_NAME.fullmatch(str(next(iter(value)))):
        return build_estimator(value, seed)
    if isinstance(value, dict):
        return {key: _value(item, seed) for key, item in value.items()}
    if isinstance(value, list):
        items = [_value(item, seed) for item in value]
        # scikit-learn wants a named estimator as a tuple.
        is_named = len(items) > 1 and isinstance(items[0], str) and isinstance(items[1], BaseEstimator)
        return tuple(items) if is_named else items
    if isinstance(value, str) and FUNCTION_NAME.fullmatch(value):
        if CLASS_NAME.fullmatch(value):
            return build_estimator(value, seed)
        if not is_trusted(function := _find(value)):
            raise ValueError(f"{value} cannot be stored in a run. Use a NumPy ufunc or a scikit-learn score.")
        return function
    return value


def _takes_matrix(step: BaseEstimator) -> bool:
    return any(isinstance(part, MatrixTransformer) for part in (step, *step.get_params().values()))


def _handles_unknown(steps: list[BaseEstimator]) -> bool:
    for step in steps:
        if type(step).__module__.startswith("sklearn.impute"):
            return True
        if not get_tags(step).input_tags.allow_nan:
            return False
    return True
