"""A run's folder, which appears whole and never changes."""

import json
import shutil
from dataclasses import replace
from typing import Any

import pandas as pd

from riskmart.files import flush
from riskmart.settings import Home
from riskmart.store.model_file import read_model, write_model
from riskmart.store.record import Run, check_files, checksum, write_run


def store_run(home: Home, run: Run, model: Any, layout: dict[str, Any], tables: dict[str, pd.DataFrame]) -> None:
    """The caller holds the write lock."""
    draft = home.runs / ".draft"
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    try:
        write_model(draft, model)
        (draft / "layout.json").write_text(json.dumps(layout), encoding="utf-8")
        for name, table in tables.items():
            table.assign(run_id=run.run_id).to_parquet(draft / f"{name}.parquet", index=False)
        # A run that cannot be opened again must not become a champion.
        read_model(draft)
        write_run(draft, replace(run, checksums={path.name: checksum(path) for path in sorted(draft.iterdir())}))
        for path in draft.iterdir():
            flush(path)
        draft.rename(home.runs / run.run_id)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def open_run(home: Home, run: Run) -> tuple[Any, dict[str, Any]]:
    """The run's model and the layout of its matrix."""
    check_files(home, run)
    folder = home.runs / run.run_id
    return read_model(folder), json.loads((folder / "layout.json").read_text(encoding="utf-8"))
