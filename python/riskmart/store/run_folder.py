"""A run's folder, which appears whole and never changes."""

import json
import shutil
from typing import Any

import pandas as pd

from riskmart.errors import RunError
from riskmart.settings import Home
from riskmart.store.model_file import read_model, write_model
from riskmart.store.record import Run, write_run


def store_run(home: Home, run: Run, model: Any, layout: dict[str, Any], tables: dict[str, pd.DataFrame]) -> None:
    """The caller holds the write lock."""
    draft = home.runs / ".draft"
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    write_run(draft, run)
    write_model(draft, model)
    (draft / "layout.json").write_text(json.dumps(layout), encoding="utf-8")
    for name, table in tables.items():
        table.assign(run_id=run.run_id).to_parquet(draft / f"{name}.parquet", index=False)
    # A run that cannot be opened again must not become a champion.
    read_model(draft)
    draft.rename(home.runs / run.run_id)


def open_run(home: Home, run: Run) -> tuple[Any, dict[str, Any]]:
    """The run's model and the layout of its matrix."""
    folder = home.runs / run.run_id
    try:
        layout = json.loads((folder / "layout.json").read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise RunError(f"{folder / 'layout.json'} is damaged. Restore it, or promote another run.") from error
    return read_model(folder), layout
