"""`riskmart score`: a stored run's probabilities for a task's patients."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.parse import quote

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from riskmart.errors import RunError, TaskError
from riskmart.files import replacing
from riskmart.progress import say
from riskmart.settings import Home
from riskmart.sql import file_list
from riskmart.store.champions import champion_of
from riskmart.store.record import Run
from riskmart.store.run_folder import open_run
from riskmart.training.features import Layout, read_matrix
from riskmart.training.outreach import Outreach, write_outreach
from riskmart.training.reasons import REASONS, top_reasons
from riskmart.training.tasks import Task, find_task
from riskmart.warehouse.publish import publishing
from riskmart.warehouse.snapshot import open_snapshot

BATCH_ROWS = 50_000
MOST_REASONS = 50

# Where two releases hold the same people under other ids, nobody can tell who was trained on.
TO_SCORE = """
    create temp table to_score as
    with task_rows as (from marts.labels where task = $task),
    trained as (select distinct patient_id, index_date from read_parquet({predictions}) where split = 'cv'),
    overlapping as (
        select data_release from task_rows where list_contains($releases, contained_in_release)
        union
        select contained_in_release from task_rows where list_contains($releases, data_release)
    )
    select
        (row_number() over (order by task_rows.patient_id, task_rows.index_date) - 1) // {batch_rows} as batch,
        task_rows.patient_id, task_rows.index_date, task_rows.label,
        case
            when trained.patient_id is not null then true
            when task_rows.data_release in (from overlapping) then null
            else false
        end as was_in_training
    from task_rows
    left join trained
        on task_rows.patient_id = trained.patient_id and task_rows.index_date is not distinct from trained.index_date
    where task_rows.not_scored_because is null
    order by batch
"""


def score(home: Home, task_name: str, reasons: int = 0, outreach: Outreach | None = None) -> dict[str, Any]:
    """Replaces the task's rows in ml.scores, with up to `reasons` reasons each."""
    if not 0 <= reasons <= MOST_REASONS:
        raise TaskError(f"--reasons must be between 0 and {MOST_REASONS}.")
    with open_snapshot(home) as connection:
        task = find_task(connection, task_name)
        run = _champion(home, task)
        predictions = file_list([home.runs / run.run_id / "predictions.parquet"])
        connection.execute(
            TO_SCORE.format(predictions=predictions, batch_rows=BATCH_ROWS),
            {"task": task.name, "releases": run.training_releases},
        )
        [(scored, unlabelled)] = connection.execute("select count(*), count(*) - count(label) from to_score").fetchall()
        not_scored = _not_scored(connection, task)
        if not scored:
            raise TaskError(f"{task.name} has no patients that can be scored. See marts.data_quality.")
        say(f"Scoring {scored:,} rows with run {run.run_id}.")
        with publishing(home), replacing(home.scores / f"{quote(task.name, safe='')}.parquet") as draft:
            _write_scores(connection, home, task, run, reasons, draft)
            listed = outreach and write_outreach(connection, task.name, draft, reasons, outreach)
    return {
        "task": task.name,
        "run_id": run.run_id,
        "is_synthetic": task.is_synthetic,
        "scored": scored,
        "unlabelled": unlabelled,
        "not_scored": not_scored,
    } | ({"output": str(outreach.path), "listed": listed} if outreach else {})


def _champion(home: Home, task: Task) -> Run:
    if not task.is_for_scoring:
        raise TaskError(f"{task.name} is for comparison with a paper, not for scoring. See `riskmart tasks`.")
    run = champion_of(home, task.name)
    if run is None:
        raise RunError(f"{task.name} has no champion. Run `riskmart train {task.name}` first.")
    if run.is_synthetic and not task.is_synthetic:
        raise RunError(f"The champion of {task.name} learned from synthetic data. Train again on the real data.")
    return run


def _not_scored(connection: duckdb.DuckDBPyConnection, task: Task) -> list[dict[str, Any]]:
    query = """
        select not_scored_because, count(*) from marts.labels
        where task = ? and not_scored_because is not null group by all order by all
    """
    return [{"reason": reason, "rows": rows} for reason, rows in connection.execute(query, [task.name]).fetchall()]


def _write_scores(
    connection: duckdb.DuckDBPyConnection, home: Home, task: Task, run: Run, reasons: int, path: Path
) -> None:
    ensemble, stored_layout = open_run(home, run)
    layout = Layout(**stored_layout)
    _refuse_barred(connection, task, run, layout)
    query = """
        select $task as task, $run as run_id, * exclude (batch), $now as scored_at, $synthetic as is_synthetic
        from to_score where batch = $batch order by patient_id, index_date
    """
    now = datetime.now(UTC).replace(tzinfo=None)
    constants = {"task": task.name, "run": run.run_id, "now": now, "synthetic": task.is_synthetic}

    def read_batch(batch: int) -> pa.Table:
        return connection.sql(query, params=constants | {"batch": batch}).to_arrow_table()

    catalog = "select feature, description from marts.feature_catalog where source = ?"
    descriptions = dict(connection.execute(catalog, [task.source]).fetchall())
    probability = pa.field("probability", pa.float64())
    with pq.ParquetWriter(path, read_batch(-1).schema.append(probability).append(REASONS)) as writer:
        for (batch,) in connection.execute("select distinct batch from to_score order by batch").fetchall():
            rows = read_batch(batch)
            keys = rows.select(["patient_id", "index_date"]).to_pandas(date_as_object=False)
            matrix = read_matrix(connection, task, layout, keys)
            rows = rows.append_column(probability, [ensemble.probabilities(matrix)])
            why = top_reasons(ensemble, layout, matrix, descriptions, reasons)
            writer.write_table(rows.append_column(REASONS, why))


def _refuse_barred(connection: duckdb.DuckDBPyConnection, task: Task, run: Run, layout: Layout) -> None:
    query = "select feature from marts.feature_rulings where task = ? and ruling = 'barred' order by feature"
    used = set(layout.features)
    if barred := [feature for (feature,) in connection.execute(query, [task.name]).fetchall() if feature in used]:
        raise RunError(
            f"Run {run.run_id} uses {', '.join(barred[:8])}, since barred as a leak. Train again and promote."
        )
