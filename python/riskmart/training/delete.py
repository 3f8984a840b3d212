"""`riskmart delete`: the only way that a stored run goes."""

import shutil
from typing import Any

from riskmart.errors import RunError
from riskmart.settings import Home
from riskmart.store.champions import read_champions
from riskmart.store.record import folder_of
from riskmart.store.scores import last_scores
from riskmart.warehouse.publish import publishing


def delete_runs(home: Home, run_ids: list[str]) -> dict[str, Any]:
    """Deletes all of them or none. A damaged run can be deleted too."""
    folders = {run_id: folder_of(home, run_id) for run_id in run_ids}
    with publishing(home):
        _refuse_in_use(home, run_ids)
        for run_id, folder in folders.items():
            (home.drift / f"{run_id}.parquet").unlink(missing_ok=True)
            # Hidden first, so that half a run is never listed.
            folder.rename(home.runs / f".deleted-{run_id}")
        for folder in home.runs.glob(".deleted-*"):
            shutil.rmtree(folder)
    return {"deleted": [{"run_id": run_id} for run_id in folders]}


def _refuse_in_use(home: Home, run_ids: list[str]) -> None:
    for task, champion in read_champions(home).items():
        if champion in run_ids:
            raise RunError(f"Run {champion} is the champion of {task}. Promote another run first.")
        if (scores := last_scores(home, task)) and scores.run_id in run_ids:
            raise RunError(f"Run {scores.run_id} made the current scores. Run `riskmart score {task}` first.")
