"""`riskmart export`: writing a run's model in one of the formats."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from riskmart.errors import OutputError
from riskmart.exports.calculator import calculator_page
from riskmart.exports.sql.checked import checked_sql
from riskmart.pages import default_path, write_text
from riskmart.settings import Home
from riskmart.store.record import Run
from riskmart.store.run_tables import chosen_run


class Format(NamedTuple):
    text_of: Callable[[Home, Run, Path | None], str]
    suffixes: tuple[str, ...]


FORMATS = {"calculator": Format(calculator_page, (".html", ".htm")), "sql": Format(checked_sql, (".sql",))}


def export(
    home: Home, task: str, format_name: str, run_id: str | None, output: Path | None, spark_marts: Path | None
) -> dict[str, Any]:
    if format_name not in FORMATS:
        raise OutputError(f"There is no format {format_name!r}. Choose from: {', '.join(FORMATS)}.")
    text_of, suffixes = FORMATS[format_name]
    run = chosen_run(home, task, run_id)
    if run.is_leaky:
        raise OutputError(f"Run {run.run_id} is leaky: it uses features that give the label away. Export another.")
    path = output or default_path(task, f"-{format_name}{suffixes[0]}")
    write_text(path, text_of(home, run, spark_marts), suffixes)
    return {"task": task, "run_id": run.run_id, "is_synthetic": run.is_synthetic, "output": str(path)}
