"""A SQL-first warehouse for diabetes and cardiovascular risk."""

from riskmart.api import build, promote, query, runs, sample, score, tasks, train
from riskmart.errors import RiskmartError

__all__ = [
    "RiskmartError",
    "build",
    "promote",
    "query",
    "runs",
    "sample",
    "score",
    "tasks",
    "train",
]
