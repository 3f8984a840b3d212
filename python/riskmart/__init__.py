"""A SQL-first warehouse for diabetes and cardiovascular risk."""

from typing import TYPE_CHECKING, Any

from riskmart.api import (
    build,
    delete,
    download,
    export,
    init,
    promote,
    query,
    refresh,
    report,
    reproduce,
    runs,
    sample,
    score,
    tasks,
    train,
)
from riskmart.errors import RiskmartError

if TYPE_CHECKING:
    from riskmart.levels.frames import add_best_levels, get_best_levels, pivot

__all__ = [
    "RiskmartError",
    "add_best_levels",
    "build",
    "delete",
    "download",
    "export",
    "get_best_levels",
    "init",
    "pivot",
    "promote",
    "query",
    "refresh",
    "report",
    "reproduce",
    "runs",
    "sample",
    "score",
    "tasks",
    "train",
]


def __getattr__(name: str) -> Any:
    """The functions on data frames load on first use, as pandas is slow to import."""
    if name not in ("add_best_levels", "get_best_levels", "pivot"):
        raise AttributeError(f"module 'riskmart' has no attribute {name!r}")
    from riskmart.levels import frames

    return getattr(frames, name)
