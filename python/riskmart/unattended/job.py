"""Build, then retrain, compare, promote and score each task that has a champion."""

from enum import IntEnum
from typing import Any

from riskmart.errors import EXPECTED, describe
from riskmart.progress import say
from riskmart.settings import Home
from riskmart.store.champions import read_champions
from riskmart.unattended.rule import Rule
from riskmart.unattended.task import refresh_task
from riskmart.warehouse.build import build, is_built
from riskmart.warehouse.lock import refresh_lock
from riskmart.warehouse.publish import is_outdated, repair


class Exit(IntEnum):
    """2 is taken by a mistake on the command line."""

    DONE = 0
    STOPPED = 1
    TASK_FAILED = 3
    ROWS_REFUSED = 4


def refresh(home: Home, rule: Rule, rebuild: bool) -> dict[str, Any]:
    summary: dict[str, Any] = {"build": "failed", "tasks": [], "error": None}
    try:
        with refresh_lock(home):
            summary["build"] = _build(home, rebuild)
            champions = sorted(read_champions(home))
            if not champions:
                say(f"Warning: no task has a champion in {home.root}. Run `riskmart train`, or check RISKMART_HOME.")
            summary["tasks"] = [refresh_task(home, task, rule) for task in champions]
            repair(home)
    except EXPECTED as error:
        summary["error"] = describe(error)
        say(f"Error: {summary['error']}")
    is_current = home.analyst_file.exists() and not is_outdated(home)
    return {"exit_code": int(_exit_code(summary)), "is_warehouse_current": is_current} | summary


def _build(home: Home, rebuild: bool) -> str:
    if not rebuild and is_built(home):
        say("The raw files, the project and the settings are as last built.")
        return "unchanged"
    build(home, replace=False)
    return "built"


def _exit_code(summary: dict[str, Any]) -> Exit:
    if summary["error"]:
        return Exit.STOPPED
    if any(task["error"] for task in summary["tasks"]):
        return Exit.TASK_FAILED
    return Exit.ROWS_REFUSED if any(task["refused"] for task in summary["tasks"]) else Exit.DONE
