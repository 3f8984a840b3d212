"""The exported SQL and Python's scoring against XGBoost's own predict, and the memory of `riskmart score`.

python tests/benchmarks/scoring_speed.py [ROWS], with NHANES built in RISKMART_HOME. It trains the default recipe with
500 trees on nhanes_diabetes, and repeats that task's patients under new ids. Each side has one thread, and the times
are CPU seconds.
"""

import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import duckdb
import numpy as np
import yaml
from threadpoolctl import threadpool_limits

from measure import BIN, measure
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

TASK = "nhanes_diabetes"
TREES = 500
REPEAT = f"""
    create table marts.labels as
    select labels.* replace (patient_id || '-' || range as patient_id), patient_id as copy_of
    from range(1000), original.marts.labels as labels where task = '{TASK}' order by range, copy_of limit {{rows}};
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
    train(home, Request(TASK, str(scratch / "recipe.yml")))
    return home


def repeat_patients(original: Home, home: Home, rows: int) -> None:
    shutil.copyfile(original.snapshot, home.snapshot)
    with duckdb.connect(home.snapshot) as connection:
        connection.execute(f"set enable_progress_bar = false; attach '{original.snapshot}' as original (read_only)")
        connection.execute("drop table marts.labels; drop table marts.nhanes_patients; drop table marts.nhanes_codes")
        connection.execute(REPEAT.format(rows=rows))


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def compare(home: Home) -> None:
    ensemble, stored_layout = open_run(home, champion_of(home, TASK))
    layout, trees, alone = Layout(**stored_layout), ensemble.members["xgboost"], CalibratedBlend()
    alone.intercept_, alone.weights_ = 0.0, np.ones(1)
    with open_snapshot(home) as connection, threadpool_limits(1):
        task = find_task(connection, TASK)
        keys = connection.sql("from marts.labels").df()
        matrix = read_matrix(connection, task, layout, keys)
        ready = trees[0].transform(matrix)
        whole = scoring_query(ensemble, layout, task)
        only_trees = scoring_query(Ensemble({"xgboost": trees}, alone), layout, task)
        # XGBoost is handed its inputs as one table, so for like with like the SQL is too.
        reading, _, predicting = only_trees.partition(",\n\nfilled as")
        connection.execute(f"create temp table inputs as {reading} from inputs; set threads = 1")

        def in_sql(query: str) -> float:
            return cpu_seconds(lambda: connection.execute(f"create or replace temp table scores as {query}"))

        times = {
            "XGBoost's predict, inputs ready": cpu_seconds(lambda: trees[-1].predict_proba(ready)),
            "SQL, the trees, inputs ready": in_sql(f"with filled as {predicting}"),
            "SQL, the trees, from the marts": in_sql(only_trees),
            "SQL, the whole recipe, from the marts": in_sql(whole),
            "Python, the whole recipe, inputs ready": cpu_seconds(lambda: ensemble.probabilities(matrix)),
            "Python, reading the marts": cpu_seconds(lambda: read_matrix(connection, task, layout, keys)),
        }
    for name, seconds in times.items():
        print(f"{name}: {seconds:.1f} s, {seconds / next(iter(times.values())):.2f} times")


def main(rows: int) -> None:
    original = Home.from_environment()
    with tempfile.TemporaryDirectory() as scratch:
        home = trained_home(original, Path(scratch))
        for size in (rows // 4, rows):
            repeat_patients(original, home, size)
            scored = measure(BIN / "riskmart", "score", TASK, RISKMART_HOME=home.root)
            print(f"riskmart score, {size:,} rows: {scored.seconds:.1f} s on the clock, {scored.peak_gb:.2f} GB")
        compare(home)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000)
