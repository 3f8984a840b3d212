"""Finding the run that a command is about, and reading the tables stored with it."""

from typing import Any

import pandas as pd

from riskmart.errors import RunError
from riskmart.settings import Home
from riskmart.store.champions import champion_of
from riskmart.store.record import Run, read_run


def chosen_run(home: Home, task: str, run_id: str | None) -> Run:
    """The run with that id, else the task's champion."""
    run = champion_of(home, task) if run_id is None else read_run(home, run_id)
    if run is None:
        raise RunError(f"{task} has no champion. Check its name with `riskmart tasks`, then run `riskmart train`.")
    if run.task != task:
        raise RunError(f"Run {run.run_id} is of {run.task}, not {task}. `riskmart runs` lists the runs.")
    return run


def read_table(home: Home, run: Run, name: str, **options: Any) -> pd.DataFrame:
    path = home.runs / run.run_id / f"{name}.parquet"
    try:
        return pd.read_parquet(path, **options).drop(columns="run_id")
    except (OSError, ValueError) as error:
        raise RunError(f"{path} is missing or damaged. Restore it, or train again.") from error


def has_table(home: Home, run: Run, name: str) -> bool:
    return (home.runs / run.run_id / f"{name}.parquet").exists()
