"""A recipe: the YAML file that names a run's models and their ensemble."""

import pkgutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from sklearn.base import BaseEstimator
from sklearn.pipeline import Pipeline, make_pipeline

from riskmart.errors import RecipeError

BUILT_IN = Path(__file__).parents[1] / "recipes"
KEYS = {"description", "folds", "models", "ensemble"}


@dataclass(frozen=True)
class Recipe:
    name: str
    settings: dict[str, Any]
    folds: int
    models: dict[str, Pipeline]
    ensemble: BaseEstimator


def load_recipe(name_or_path: str, seed: int) -> Recipe:
    built_in = {path.stem: path for path in sorted(BUILT_IN.glob("*.yml"))}
    path = built_in.get(name_or_path, Path(name_or_path))
    if not path.is_file():
        raise RecipeError(f"There is no recipe {name_or_path!r}. Give a YAML file, or one of: {', '.join(built_in)}.")
    try:
        return _parse(path.stem, yaml.safe_load(path.read_text(encoding="utf-8-sig")), seed)
    except (yaml.YAMLError, ValueError) as error:
        raise RecipeError(f"The recipe {path} cannot be used: {error}") from error


def _parse(name: str, settings: Any, seed: int) -> Recipe:
    if not isinstance(settings, dict) or not {"models", "ensemble"} <= settings.keys() <= KEYS:
        raise ValueError("it needs the keys models and ensemble, and may have description and folds.")
    folds, models = settings.get("folds", 5), settings["models"]
    if not isinstance(folds, int) or folds < 2:
        raise ValueError("folds must be a whole number of 2 or more.")
    if not isinstance(models, dict) or not models or "final" in models:
        raise ValueError("models must map names, other than final, to lists of steps.")
    pipelines = {model: make_pipeline(*(_estimator(step, seed) for step in steps)) for model, steps in models.items()}
    return Recipe(name, settings, folds, pipelines, _estimator(settings["ensemble"], seed))


def _estimator(step: Any, seed: int) -> BaseEstimator:
    if not isinstance(step, dict) or len(step) != 1:
        raise ValueError(f"{step!r} should be one class name with its parameters.")
    ((class_name, parameters),) = step.items()
    try:
        estimator_class = pkgutil.resolve_name(class_name)
    except (ImportError, AttributeError) as error:
        raise ValueError(f"{class_name} cannot be imported.") from error
    if not (isinstance(estimator_class, type) and issubclass(estimator_class, BaseEstimator)):
        raise ValueError(f"{class_name} is not a scikit-learn estimator.")
    estimator = estimator_class()
    known = estimator.get_params()
    if unknown := sorted(set(parameters or {}) - known.keys()):
        raise ValueError(f"{class_name} has no parameter {unknown[0]}.")
    return estimator.set_params(**({"random_state": seed} if "random_state" in known else {}) | (parameters or {}))
