"""refreshed.json: what the last refresh did for each task, so that the next need not do it again."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from typing import Any

from riskmart.files import replacing
from riskmart.settings import Home


@dataclass(frozen=True)
class Memory:
    # Stands for the settings, recipe, data and rule last decided on.
    judged: str | None = None
    # Stands for the build, champion, recipe and rule with which the task was last finished, and `scoring` came out.
    finished: str | None = None
    scoring: dict[str, Any] = field(default_factory=dict)


def digest(*parts: Any) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def recall(home: Home) -> dict[str, Memory]:
    """By task. Without the file a refresh only has more to do."""
    try:
        tasks = json.loads(home.refreshed.read_text(encoding="utf-8"))
        return {task: Memory(**fields) for task, fields in tasks.items()}
    except (FileNotFoundError, ValueError, TypeError, AttributeError):
        return {}


def remember(home: Home, task: str, memory: Memory) -> None:
    """The caller holds the refresh lock."""
    tasks = {name: asdict(each) for name, each in (recall(home) | {task: memory}).items()}
    with replacing(home.refreshed) as draft:
        draft.write_text(json.dumps(tasks, indent=2), encoding="utf-8")
