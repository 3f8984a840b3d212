"""`riskmart promote`: choosing a champion, or rolling one back."""

from typing import Any

from riskmart.settings import Home
from riskmart.store.champions import read_champions, set_champion
from riskmart.store.record import read_run
from riskmart.store.run_folder import open_run
from riskmart.warehouse.publish import publishing


def promote_run(home: Home, run_id: str) -> dict[str, Any]:
    run = read_run(home, run_id)
    # A run that does not open must not replace one that does.
    open_run(home, run)
    with publishing(home):
        replaced = read_champions(home).get(run.task)
        set_champion(home, run)
    return {"task": run.task, "run_id": run.run_id, "replaced": replaced}
