"""The temporary table `drift` in words, and as a file of ml.drift."""

from dataclasses import dataclass
from typing import Any

import duckdb
import pyarrow.parquet as pq

from riskmart.files import replacing
from riskmart.settings import Home
from riskmart.store.record import Run

# The share of a model's importance from which a change is reported as well as recorded.
WORTH_A_WARNING = 0.01
MOST_NAMED = 12

CAUSES = """
    select data_release, status, feature, median, training_median from drift
    where causes_refusal order by data_release, status = 'gone', status, importance desc, feature
"""
WARNINGS = f"""
    select data_release, status, list(feature order by importance desc, feature)
    from drift
    where status != 'stable'
        and (importance >= {WORTH_A_WARNING} or kind = 'score' or (status = 'gone' and importance > 0))
        and not (status in ('gone in training too', 'more missing') and list_contains($trained, data_release))
        and data_release not in (select data_release from drift where causes_refusal)
    group by all order by all
"""
STORED = """
    select
        $task as task, $run as run_id, *, bool_or(causes_refusal) over (partition by data_release) as is_refused
    from drift order by data_release, importance desc, feature
"""


@dataclass(frozen=True)
class Refusal:
    data_release: str
    reason: str
    # Values that are there but wrong, from which no model should learn either.
    is_misread: bool

    def __str__(self) -> str:
        cure = "Correct the input" if self.is_misread else "Restore the input, or retrain with these rows"
        return f"The {self.data_release} rows are not scored ({self.reason}). {cure}. See ml.drift."


def refusals(connection: duckdb.DuckDBPyConnection) -> list[Refusal]:
    causes: dict[str, dict[str, list[str]]] = {}
    for release, status, feature, median, before in connection.execute(CAUSES).fetchall():
        words = feature if status == "gone" else f"{feature} (median {median:.4g}, was {before:.4g})"
        causes.setdefault(release, {}).setdefault(status, []).append(words)
    return [
        Refusal(
            release,
            "; ".join(f"{status}: {_named(features)}" for status, features in by_status.items()),
            is_misread=bool(by_status.keys() - {"gone"}),
        )
        for release, by_status in causes.items()
    ]


def warnings(connection: duckdb.DuckDBPyConnection, run: Run) -> list[dict[str, Any]]:
    """Changes that matter, in the releases that are scored all the same."""
    rows = connection.execute(WARNINGS, {"trained": ["", *run.training_releases]}).fetchall()
    return [{"data_release": release, "status": status, "features": _named(names)} for release, status, names in rows]


def write_drift(connection: duckdb.DuckDBPyConnection, home: Home, run: Run) -> None:
    """The caller holds the write lock."""
    with replacing(home.drift / f"{run.run_id}.parquet") as draft:
        pq.write_table(connection.sql(STORED, params={"task": run.task, "run": run.run_id}).to_arrow_table(), draft)


def _named(names: list[str]) -> str:
    return ", ".join(names[:MOST_NAMED]) + (f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else "")
