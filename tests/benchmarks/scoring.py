"""The exported SQL and Python's scoring against XGBoost's own predict, on a million patients.

It trains the default recipe with 500 trees on nhanes_diabetes, and repeats that task's patients under new ids.
The times are CPU seconds. XGBoost and the SQL have one thread, and those of Python's scoring are added up.
"""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
import yaml
from threadpoolctl import threadpool_limits

from measure import as_long, timed
from riskmart.estimators.blend import CalibratedBlend
from riskmart.estimators.ensemble import Ensemble
from riskmart.exports.sql.query import scoring_query
from riskmart.settings import Home
from riskmart.store.champions import champion_of
from riskmart.store.run_folder import open_run
from riskmart.training.features import Layout, read_matrix
from riskmart.training.recipe import BUILT_IN
from riskmart.training.tasks import find_task
from riskmart.training.train import Request, train
from riskmart.warehouse.snapshot import open_snapshot
from workspace import Workspace, riskmart

TASK = "nhanes_diabetes"
TREES = 500
ROWS = 1_000_000
REPEAT = f"""
    create table marts.labels as
    select labels.* replace (patient_id || '-' || range as patient_id), patient_id as copy_of
    from range(1000), original.marts.labels as labels
    where task = '{TASK}' and data_release < '2015' order by range, copy_of limit {{rows}};
    create table marts.nhanes_patients as
    select labels.patient_id, mart.* exclude (patient_id)
    from marts.labels as labels join original.marts.nhanes_patients as mart on copy_of = mart.patient_id;
    create table marts.nhanes_codes as
    select labels.patient_id, mart.* exclude (patient_id)
    from marts.labels as labels join original.marts.nhanes_codes as mart on copy_of = mart.patient_id;
    alter table marts.labels drop column copy_of;
"""


def trained_home(original: Home, scratch: Path) -> Home:
    home = Home(scratch / "home")
    home.private.mkdir(parents=True)
    shutil.copyfile(original.snapshot, home.snapshot)
    recipe = yaml.safe_load((BUILT_IN / "default.yml").read_text())
    recipe["models"]["xgboost"][-1]["xgboost.XGBClassifier"]["n_estimators"] = TREES
    (scratch / "recipe.yml").write_text(yaml.dump(recipe | {"folds": 2}))
    train(home, Request(TASK, str(scratch / "recipe.yml"), where="cycle_start <= 2013"))
    return home


def repeat_patients(original: Home, home: Home, rows: int) -> None:
    shutil.copyfile(original.snapshot, home.snapshot)
    with duckdb.connect(home.snapshot) as connection:
        connection.execute(f"set enable_progress_bar = false; attach '{original.snapshot}' as original (read_only)")
        connection.execute("drop table marts.labels; drop table marts.nhanes_patients; drop table marts.nhanes_codes")
        connection.execute(REPEAT.format(rows=rows))


def compare(home: Home) -> Iterator[dict]:
    ensemble, stored_layout = open_run(home, champion_of(home, TASK))
    layout, trees, unblended = Layout(**stored_layout), ensemble.members["xgboost"], CalibratedBlend()
    unblended.intercept_, unblended.weights_ = 0.0, np.ones(1)
    only_trees = Ensemble({"xgboost": trees}, unblended)
    with open_snapshot(home) as connection, threadpool_limits(1):
        # Not sorted by id: copies of a patient side by side would take the same branches, which is quicker.
        task, keys = find_task(connection, TASK), connection.sql("from marts.labels").df()
        matrix = read_matrix(connection, task, layout, keys)
        ready = trees[0].transform(matrix)
        peer, of_trees = timed(lambda: trees[-1].predict_proba(ready)[:, 1])
        whole, of_recipe = timed(lambda: ensemble.probabilities(matrix))
        alone, risks = timed(lambda: only_trees.probabilities(matrix))
        yield as_long("Scoring in Python: the trees", alone, "XGBoost", peer, 1.5, _within(risks, of_trees))
        yield as_long("Scoring in Python: the whole recipe", whole, "XGBoost", peer, 1.5)

        # XGBoost is handed its inputs as one table, so for like with like the SQL is too.
        reading, _, predicting = scoring_query(only_trees, layout, task).partition(",\n\nfilled as")
        connection.execute(f"create temp table inputs as {reading} from inputs; set threads = 1")
        for work, query, expected in (
            ("the trees", f"with filled as {predicting}", of_trees),
            ("the whole recipe, from the marts", scoring_query(ensemble, layout, task), of_recipe),
        ):
            ours, _ = timed(partial(connection.execute, f"create or replace temp table scores as {query}"))
            risks = keys[["patient_id"]].merge(connection.sql("from scores").df(), how="left").probability
            yield as_long(f"Scoring in SQL: {work}", ours, "XGBoost", peer, 2, _within(risks, expected))


def _within(risks: Any, expected: np.ndarray) -> str:
    return f"Within {np.abs(risks - expected).max():.0e}"


def run(workspace: Workspace) -> Iterator[dict]:
    home = trained_home(workspace.home, workspace.fresh("trial"))
    for rows in (ROWS // 4, ROWS):
        repeat_patients(workspace.home, home, rows)
        yield {
            "Work": f"`riskmart score`, {rows:,} rows",
            "riskmart": str(riskmart(workspace.data, home.root, "score", TASK)),
        }
    yield from compare(home)
