"""`riskmart reproduce`: one publication's protocol, beside its published figures and our default."""

import importlib
import json
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import yaml
from sklearn.exceptions import ConvergenceWarning

from riskmart.errors import RecipeError, TaskError
from riskmart.files import replacing
from riskmart.progress import say
from riskmart.settings import Home
from riskmart.studies.session import Session
from riskmart.training.recipe import Recipe, load_recipe

FOLDER = Path(__file__).parent
DECIMALS = 4
SYNTHETIC = "These figures come from synthetic data, and say nothing about real patients."


def reproduce(home: Home, study: str, recipe_file: str | None, seed: int) -> dict[str, Any]:
    studies = sorted(path.stem for path in FOLDER.glob("*.yml"))
    if study not in studies:
        raise TaskError(f"There is no study {study!r}. Choose from: {', '.join(studies)}.")
    if not 0 <= seed < 2**32:
        raise TaskError("--seed must be between 0 and 2^32 - 1.")
    facts = yaml.safe_load((FOLDER / f"{study}.yml").read_text(encoding="utf-8"))
    session = Session(home, study, facts, _recipe(study, recipe_file, seed), seed)
    with warnings.catch_warnings():
        # The papers' unpenalised models have no optimum on some data sets, and binning meets constant columns.
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "Feature .* is constant")
        tables = importlib.import_module(f"{__package__}.{study}").run(session)
    say("Storing the runs.")
    notes = [SYNTHETIC] * session.is_synthetic + facts["differences"]
    notes += [f"The recipe is {recipe_file}, so what is said above of settings may not hold."] * bool(recipe_file)
    tables |= {"differences": [{"from_the_paper": note} for note in notes], "runs": session.store()}
    tables = {
        name: [{key: _plain(value) for key, value in row.items()} for row in rows] for name, rows in tables.items()
    }
    folder = home.studies / study
    heading = {"study": study, "paper": facts["paper"], "is_synthetic": session.is_synthetic, "saved_in": str(folder)}
    _save(folder, heading, tables)
    return heading | {name: rows for name, rows in tables.items() if name not in facts.get("only_saved", [])}


def _recipe(study: str, recipe_file: str | None, seed: int) -> Recipe:
    built_in = load_recipe(study, seed)
    if recipe_file is None:
        return built_in
    own = load_recipe(recipe_file, seed)
    if _outline(own) != _outline(built_in):
        raise RecipeError(f"{recipe_file} may change settings, but needs the models and steps of the recipe {study}.")
    return own


def _outline(recipe: Recipe) -> Any:
    models = {name: [type(step) for _, step in model.steps] for name, model in recipe.models.items()}
    stages = [(name, type(blend)) for name, _, blend in getattr(recipe.ensemble, "stages", [])]
    return models, stages, type(recipe.ensemble)


def _plain(value: Any) -> Any:
    value = value.item() if isinstance(value, np.generic) else value
    return (round(value, DECIMALS) if np.isfinite(value) else None) if isinstance(value, float) else value


def _save(folder: Path, heading: dict[str, Any], tables: dict[str, Any]) -> None:
    with replacing(folder / "results.json") as draft:
        draft.write_text(json.dumps(heading | tables, indent=2), encoding="utf-8")
    for name, rows in tables.items():
        with replacing(folder / f"{name}.csv") as draft:
            pd.DataFrame(rows, dtype=object).assign(is_synthetic=heading["is_synthetic"]).to_csv(draft, index=False)
