"""A recipe: the YAML file that names a run's models and their ensemble. docs/recipes.md has the format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import yaml
from sklearn.base import BaseEstimator
from sklearn.pipeline import Pipeline

from riskmart.errors import RecipeError
from riskmart.estimators.ensemble import FINAL
from riskmart.estimators.layers import Layers
from riskmart.training.recipe_file import BUILT_IN
from riskmart.training.steps import build_estimator, build_model, located, suggestion

KEYS = ("description", "folds", "models", "ensembles", "ensemble")
DEFAULT_ENSEMBLE = "riskmart.estimators.blend.CalibratedBlend"


@dataclass(frozen=True)
class Recipe:
    name: str
    settings: dict[str, Any]
    folds: int
    models: dict[str, Pipeline]
    ensemble: BaseEstimator


class _Loader(yaml.SafeLoader):
    """Refuses a repeated key, of which YAML would keep the last in silence."""

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        keys = [key.value for key, _ in node.value]
        for place, (key, _) in enumerate(node.value):
            if key.value in keys[:place]:
                raise ValueError(f"line {key.start_mark.line + 1} repeats the key {key.value}.")
        return super().construct_mapping(node, deep)


# YAML 1.1 reads 1e-3 as text. A date stays text, since a run stores its recipe as JSON.
_Loader.add_implicit_resolver("tag:yaml.org,2002:float", re.compile(r"^[-+]?\d+\.?\d*[eE][-+]?\d+$"), "-+0123456789")
_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)


def load_recipe(name_or_path: str, seed: int) -> Recipe:
    built_in = {path.stem: path for path in sorted(BUILT_IN.glob("*.yml"))}
    path = built_in.get(name_or_path, Path(name_or_path))
    if not path.is_file():
        raise RecipeError(f"There is no recipe {name_or_path!r}. Give a YAML file, or one of: {', '.join(built_in)}.")
    try:
        recipe = _parse(path.stem, yaml.load(path.read_text(encoding="utf-8-sig"), _Loader), seed)
        # Tests check the default, so that the commonest run need not wait for it.
        if name_or_path != "default":
            from riskmart.training.recipe_checks import check_values

            check_values(recipe.models, recipe.ensemble)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise RecipeError(f"The recipe {path} cannot be used: {' '.join(str(error).split())}") from error
    return recipe


def _parse(name: str, settings: Any, seed: int) -> Recipe:
    if not isinstance(settings, dict):
        raise ValueError("it needs the key models.")
    for key in settings:
        if key not in KEYS:
            raise ValueError(f"it has an unknown key, {key}. {suggestion(key, KEYS)}")
    folds, listed = settings.get("folds", 5), settings.get("models")
    if not isinstance(folds, int) or folds < 2:
        raise ValueError(f"folds must be a whole number of 2 or more, not {folds!r}.")
    if not isinstance(listed, dict) or not listed or FINAL in listed:
        raise ValueError(f"models must map names, other than {FINAL}, to lists of steps.")
    models = {}
    for family, steps in listed.items():
        with located(f"model {family}"):
            for model, chosen in _variants(str(family), steps):
                if model in models:
                    raise ValueError(f"there are two models named {model}.")
                models[model] = build_model(chosen, seed)
    return Recipe(name, settings, folds, models, _ensemble(settings, list(models), seed))


def _variants(name: str, steps: Any) -> Iterator[tuple[str, list[Any]]]:
    """A step `each: {option: steps}` makes one model of each option, named `name.option`."""
    if not isinstance(steps, list):
        raise ValueError("its steps must be a list, each on a line that starts with a dash.")
    for place, step in enumerate(steps):
        if isinstance(step, dict) and list(step) == ["each"]:
            if not isinstance(step["each"], dict) or not step["each"]:
                raise ValueError("each must map names to lists of steps.")
            for option, inserted in step["each"].items():
                if not isinstance(inserted, list):
                    raise ValueError(f"the option {option} must be a list of steps, or [] for none.")
                yield from _variants(f"{name}.{option}", [*steps[:place], *inserted, *steps[place + 1 :]])
            return
    yield name, steps


def _ensemble(settings: dict[str, Any], names: list[str], seed: int) -> BaseEstimator:
    final, named = settings.get("ensemble", DEFAULT_ENSEMBLE), settings.get("ensembles", {})
    if not isinstance(named, dict) or {FINAL, *names} & named.keys():
        raise ValueError(f"ensembles must map names, other than {FINAL} and the models', to `of` and `blend`.")
    if not named and not (isinstance(final, dict) and "of" in final):
        with located("the ensemble"):
            return build_estimator(final, seed)
    if not (isinstance(final, dict) and "of" in final):
        final = {"of": list(names), "blend": final}
    stages = []
    for name, stage in (named | {FINAL: final}).items():
        with located(f"ensemble {name}"):
            if not isinstance(stage, dict) or stage.keys() != {"of", "blend"} or not isinstance(stage["of"], list):
                raise ValueError("it needs just two keys: `of`, a list of names, and `blend`, an estimator.")
            stages.append((str(name), _columns(stage["of"], names), build_estimator(stage["blend"], seed)))
        names = [*names, str(name)]
    return Layers(stages)


def _columns(patterns: list[Any], names: list[str]) -> list[int]:
    columns = []
    for pattern in patterns or [""]:
        matches = [column for column, name in enumerate(names) if fnmatchcase(name, str(pattern))]
        if not matches:
            raise ValueError(f"no model or earlier ensemble is named {pattern!r}. {suggestion(pattern, names)}")
        columns += matches
    return list(dict.fromkeys(columns))
