"""The outreach list: each patient once, the highest risk first."""

from dataclasses import dataclass
from pathlib import Path

import duckdb

from riskmart.errors import OutputError
from riskmart.files import replacing
from riskmart.sql import file_list, identifier, literal

FORMATS = {".csv": "csv", ".parquet": "parquet"}

# An earlier index date says nothing of today, and a release that lies inside another holds the same people.
RANKED = """
    with task_rows as (from marts.labels where task = $task),
    patients as (
        select patient_id, max(index_date) as index_date, coalesce(max(label) = 1, false) as is_known_case
        from task_rows
        where not exists (from task_rows as other where other.data_release = task_rows.contained_in_release)
        group by patient_id
    )
    select
        row_number() over (order by probability desc, scores.patient_id) as rank,
        scores.patient_id, scores.index_date, probability, is_known_case, label, was_in_training{reasons},
        task, run_id, is_synthetic
    from read_parquet({scores}) as scores
    inner join patients
        on scores.patient_id = patients.patient_id and scores.index_date is not distinct from patients.index_date
    where $include_known or not is_known_case
"""
# The first sentence of a description names the feature, and the rest is for analysts.
REASON = """,
    rtrim(split_part(coalesce(reasons[{rank}].description, reasons[{rank}].feature), '. ', 1), '.')
    || ': ' || coalesce(reasons[{rank}].value, 'unknown') as reason_{rank}
"""


@dataclass(frozen=True)
class Outreach:
    path: Path
    include_known: bool = False

    def __post_init__(self) -> None:
        if self.path.suffix.lower() not in FORMATS or self.path.is_dir():
            raise OutputError(f"{self.path} cannot hold the outreach list. Name a .csv or .parquet file.")


def write_outreach(
    connection: duckdb.DuckDBPyConnection, task: str, scores: Path, reasons: int, outreach: Outreach
) -> int:
    """Returns the number of patients listed."""
    query = RANKED.format(
        scores=file_list([scores]), reasons="".join(REASON.format(rank=rank + 1) for rank in range(reasons))
    )
    connection.execute(
        f"create or replace temp table outreach as {query}", {"task": task, "include_known": outreach.include_known}
    )
    file_format = FORMATS[outreach.path.suffix.lower()]
    columns = [
        _never_a_formula(name) if file_format == "csv" and kind == "VARCHAR" else identifier(name)
        for name, kind, *_ in connection.execute("describe outreach").fetchall()
    ]
    with replacing(outreach.path) as draft:
        copy = f"copy (select {', '.join(columns)} from outreach order by rank) to {literal(draft.absolute())}"
        try:
            return connection.execute(f"{copy} (format {file_format})").fetchall()[0][0]
        except duckdb.IOException as error:
            raise OutputError(f"{outreach.path} cannot be written: {error}") from error


def _never_a_formula(column: str) -> str:
    """A spreadsheet runs a cell that starts with one of these signs, unless an apostrophe comes first."""
    return rf"regexp_replace({identifier(column)}, '^(\s*[=+@-]|[\t\r])', '''\1') as {identifier(column)}"
