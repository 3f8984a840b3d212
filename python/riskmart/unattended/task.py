"""One task's part of a refresh. Training and scoring are imported late, so that an idle refresh is quick."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Any

from riskmart.errors import RunError, describe
from riskmart.progress import say
from riskmart.settings import Home
from riskmart.store.champions import read_champions
from riskmart.store.record import Run, check_files, read_run
from riskmart.store.scores import last_scores
from riskmart.training.recipe_file import find_recipe
from riskmart.training.tasks import find_task
from riskmart.unattended.memory import Memory, digest, recall, remember
from riskmart.unattended.rule import Rule
from riskmart.warehouse.snapshot import open_snapshot, read_build

NOT_SCORED: dict[str, Any] = {"scored": None, "refused": [], "drift": []}


def refresh_task(home: Home, name: str, rule: Rule) -> dict[str, Any]:
    """Never raises: what went wrong is the summary's `error`."""
    summary = {"task": name, "outcome": "failed", "reason": None, "champion": None, "challenger": None}
    summary |= {"comparison": None, **NOT_SCORED, "error": None}
    with _noting_failure(summary):
        _refresh(home, name, rule, summary)
    return summary


@contextmanager
def _noting_failure(summary: dict[str, Any]) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Whatever a recipe's estimator raises, the other tasks go on.
        if (message := describe(error)) != summary["error"]:
            say(f"Error in {summary['task']}: {message}")
            summary["error"] = " ".join(filter(None, [summary["error"], message]))


def _refresh(home: Home, name: str, rule: Rule, summary: dict[str, Any]) -> None:
    summary["champion"] = read_champions(home)[name]
    champion = read_run(home, summary["champion"])
    with open_snapshot(home) as connection:
        is_for_scoring = find_task(connection, name).is_for_scoring
    memory, scores, inputs = recall(home).get(name, Memory()), last_scores(home, name), _inputs(home, champion, rule)
    has_scores = not is_for_scoring or (scores is not None and scores.run_id == champion.run_id)
    if memory.finished == digest(inputs, champion.run_id) and has_scores and _is_whole(home, champion):
        summary |= {"outcome": "unchanged", "reason": "Nothing has changed since the last refresh."} | memory.scoring
        return

    # If retraining fails, the champion still scores.
    with _noting_failure(summary):
        from riskmart.unattended.challenge import challenge

        result = asdict(challenge(home, champion, rule, memory.judged))
        memory = Memory(result.pop("judged"))
        summary |= result
        say(f"{name}: {result['outcome']}. {result['reason']}")
        remember(home, name, memory)
    summary["champion"] = read_champions(home)[name]
    if is_for_scoring:
        from riskmart.training.score import score

        scored = score(home, name, reasons=scores.reasons if scores else 0)
        summary |= {part: scored[part] for part in NOT_SCORED}
    if not summary["error"] and summary["champion"] in (champion.run_id, summary["challenger"]):
        scoring = {part: summary[part] for part in NOT_SCORED}
        remember(home, name, replace(memory, finished=digest(inputs, summary["champion"]), scoring=scoring))


def _inputs(home: Home, champion: Run, rule: Rule) -> str:
    recipe = find_recipe(home, champion)
    return digest(read_build(home), recipe and recipe.read_bytes(), rule)


def _is_whole(home: Home, run: Run) -> bool:
    try:
        check_files(home, run)
    except RunError:
        return False
    return True
