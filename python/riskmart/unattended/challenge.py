"""Retraining one task with its champion's settings, and deciding whether to promote."""

import json
import tempfile
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
import pandas as pd
import yaml

from riskmart.errors import RunError, TaskError
from riskmart.progress import say
from riskmart.settings import Home
from riskmart.store.champions import read_champions, set_champion
from riskmart.store.record import Run
from riskmart.store.run_folder import store_run
from riskmart.training.drift.findings import refusals
from riskmart.training.drift.measure import measure_features
from riskmart.training.features import Layout
from riskmart.training.loop import FINAL
from riskmart.training.recipe import Recipe, load_recipe
from riskmart.training.recipe_file import find_recipe
from riskmart.training.score import open_for_scoring
from riskmart.training.train import Request, TrainingData, choose_folds, fingerprint, fit_run, read_training_data
from riskmart.unattended.contest import Contest, arrange, in_order_of
from riskmart.unattended.memory import digest
from riskmart.unattended.rule import Rule
from riskmart.unattended.verdict import Verdict, judge
from riskmart.warehouse.publish import publishing
from riskmart.warehouse.snapshot import open_snapshot


@dataclass(frozen=True)
class Result:
    outcome: str
    reason: str
    # Stands for the settings, recipe, data and rule that have now been decided on.
    judged: str | None = None
    challenger: str | None = None
    comparison: dict[str, Any] | None = None


def challenge(home: Home, champion: Run, rule: Rule, last_judged: str | None) -> Result:
    request, recipe = _settings_of(home, champion)
    data = read_training_data(home, request, with_profile=True)
    now = (fingerprint(data), _essence(recipe.settings))
    judged = digest(replace(request, recipe=recipe.name), now, rule)
    with open_snapshot(home) as connection:
        try:
            model = open_for_scoring(connection, home, data.task, champion)
        except (RunError, TaskError) as error:
            say(f"Warning: {error}")
            cause = str(error).rpartition(". ")[0]
            verdict = Verdict(True, f"The champion could not be used, so there was no comparison: {cause}.")
            return _retrain(home, champion, request, recipe, data, verdict, rule, judged)
        if now == (champion.data_fingerprint, _essence(champion.recipe_settings)):
            return Result("unchanged", "The champion has this data and recipe.", judged)
        # Otherwise a rejected challenger would come back every night, and undo a roll-back.
        if judged == last_judged:
            return Result("unchanged", "This data and recipe have been judged before.", judged)
        if fault := _input_fault(connection, home, champion, model[1], data):
            return Result("kept", fault, last_judged)
        contest = arrange(connection, home, champion, model, data)
    return _retrain(home, champion, request, recipe, data, contest, rule, judged)


def _settings_of(home: Home, run: Run) -> tuple[Request, Recipe]:
    path = find_recipe(home, run)
    name = str(path or run.recipe_paths[0]) if run.recipe_paths else run.recipe
    request = Request(run.task, name, run.uses_labs, run.where_condition, run.holdout_condition, run.folds, run.seed)
    if path:
        return request, load_recipe(name, run.seed)
    say(f"Warning: the recipe {name} is gone, so {run.task} uses the copy in its champion.")
    with tempfile.TemporaryDirectory(dir=home.private) as folder:
        copy = Path(folder) / f"{run.recipe}.yml"
        copy.write_text(yaml.safe_dump(run.recipe_settings, sort_keys=False), encoding="utf-8")
        return request, load_recipe(str(copy), run.seed)


def _essence(settings: dict[str, Any]) -> Any:
    """A recipe as a run stores it, less its description."""
    return json.loads(json.dumps(settings | {"description": None}))


def _input_fault(
    connection: duckdb.DuckDBPyConnection, home: Home, champion: Run, layout: Layout, data: TrainingData
) -> str | None:
    """A challenger would win on broken rows merely by having learned them. A new release may lack features."""
    measure_features(connection, data.task, layout, champion.uses_labs, home.runs / champion.run_id)
    to_learn = set(data.training.data_release.fillna("labelled"))
    learned = {*champion.training_releases, "labelled"}
    for refusal in refusals(connection):
        if refusal.data_release in to_learn and (refusal.is_misread or refusal.data_release in learned):
            return f"Not retrained, as the {refusal.data_release} rows look broken ({refusal.reason})."
    return None


def _retrain(
    home: Home,
    champion: Run,
    request: Request,
    recipe: Recipe,
    data: TrainingData,
    contest: Contest | Verdict,
    rule: Rule,
    judged: str,
) -> Result:
    """The fits that are judged each leave a fold out, and the model that is stored is refitted on all rows."""
    fixed = contest.folds if isinstance(contest, Contest) else None
    run, ensemble, tables = fit_run(home, request, recipe, data, _folds(request, data, recipe.folds, fixed))
    verdict = _judge(contest, data, tables["predictions"], rule) if isinstance(contest, Contest) else contest
    with publishing(home):
        if read_champions(home).get(run.task) != champion.run_id:
            verdict = replace(verdict, is_promoted=False, reason="Another run was promoted during the retraining.")
        decision = {"champion_run_id": champion.run_id, "is_promoted": verdict.is_promoted, "reason": verdict.reason}
        tables["decisions"] = pd.DataFrame([decision | verdict.figures])
        store_run(home, run, ensemble, asdict(data.layout), tables)
        if verdict.is_promoted:
            set_champion(home, run)
    return Result("promoted" if verdict.is_promoted else "kept", verdict.reason, judged, run.run_id, verdict.figures)


def _folds(request: Request, data: TrainingData, count: int, fixed: np.ndarray | None) -> np.ndarray:
    """Rows keep their `fixed` folds, and the others are dealt out among as many."""
    if fixed is None or np.isnan(fixed).all():
        return choose_folds(request, data, count)
    dealt = choose_folds(request, data, int(np.nanmax(fixed)) + 1)
    return np.unique(np.where(np.isnan(fixed), dealt, fixed), return_inverse=True)[1]


def _judge(contest: Contest, data: TrainingData, predictions: pd.DataFrame, rule: Rule) -> Verdict:
    out_of_fold = in_order_of(data.training, predictions[predictions.model == FINAL]).probability.to_numpy()
    counts = ~np.isnan(contest.champion_risks)
    return judge(data.training[counts], contest.champion_risks[counts], out_of_fold[counts], rule, contest.compared_on)
