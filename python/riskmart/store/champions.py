"""champions.json: the run that scores each task."""

import json

from riskmart.errors import LaterFormatError, RunError
from riskmart.files import replacing
from riskmart.progress import say
from riskmart.settings import Home
from riskmart.store.record import Run, read_run

FORMAT_VERSION = 1


def read_champions(home: Home) -> dict[str, str]:
    """Run ids by task."""
    if not home.champions.exists():
        return {}
    try:
        return json.loads(home.champions.read_text(encoding="utf-8"))["champions"]
    except (ValueError, KeyError, TypeError) as error:
        raise RunError(f"{home.champions} is damaged. Delete it, and promote each task's run again.") from error


def champion_of(home: Home, task: str) -> Run | None:
    run_id = read_champions(home).get(task)
    return read_run(home, run_id) if run_id else None


def readable_champion(home: Home, task: str) -> Run | None:
    """None too if the champion's record is lost or damaged, so that a new run can take its place."""
    run_id = read_champions(home).get(task)
    try:
        return read_run(home, run_id) if run_id else None
    except LaterFormatError:
        raise
    except RunError as error:
        say(f"The champion of {task} is replaced. {error}")
        return None


def set_champion(home: Home, run: Run) -> None:
    if run.is_leaky:
        raise RunError(
            f"Run {run.run_id} is leaky: it uses features that give the label away. It cannot be a champion."
        )
    if run.study:
        raise RunError(f"Run {run.run_id} reproduces {run.study}. For a champion, use `riskmart train --recipe`.")
    content = {"format_version": FORMAT_VERSION, "champions": read_champions(home) | {run.task: run.run_id}}
    with replacing(home.champions) as draft:
        draft.write_text(json.dumps(content, indent=2), encoding="utf-8")
