"""`riskmart score`: a stored run's probabilities for a task's patients."""

import os
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from riskmart.errors import RunError, TaskError
from riskmart.estimators.ensemble import Ensemble
from riskmart.files import replacing
from riskmart.progress import say
from riskmart.settings import Home
from riskmart.sql import file_list
from riskmart.store.champions import champion_of
from riskmart.store.record import Run
from riskmart.store.run_folder import open_run
from riskmart.store.scores import scores_file
from riskmart.training.cohort import overlapping_releases
from riskmart.training.drift.findings import Refusal, refusals, warnings, write_drift
from riskmart.training.drift.measure import measure_features, measure_scores
from riskmart.training.drift.tally import RELEASE
from riskmart.training.features import Layout, check_columns, read_batches
from riskmart.training.outreach import Outreach, write_outreach
from riskmart.training.reasons import REASONS, top_reasons
from riskmart.training.tasks import Task, find_task, ruled
from riskmart.warehouse.publish import publishing
from riskmart.warehouse.snapshot import open_snapshot

BATCH_ROWS = 50_000
MOST_REASONS = 50
MOST_THREADS = 4
MEGABYTES_A_THREAD = 150

# Where two releases hold the same people under other ids, nobody can tell who was trained on.
TO_SCORE = """
    create temp table to_score as
    with task_rows as (select *, {release} as release from marts.labels where task = $task),
    trained as (select distinct patient_id, index_date from read_parquet({predictions}) where split = 'cv')
    select
        row_number() over (order by mart.rowid) - 1 as position,
        task_rows.patient_id, task_rows.index_date, task_rows.label,
        case
            when trained.patient_id is not null then true
            when list_contains($overlapping::varchar[], task_rows.data_release) then null
            else false
        end as was_in_training
    from task_rows
    inner join {patients} as mart
        on task_rows.patient_id = mart.patient_id and task_rows.index_date is not distinct from mart.index_date
    left join trained
        on task_rows.patient_id = trained.patient_id and task_rows.index_date is not distinct from trained.index_date
    where task_rows.not_scored_because is null and not list_contains($refused::varchar[], task_rows.release)
    order by position
"""


def score(home: Home, task_name: str, reasons: int = 0, outreach: Outreach | None = None) -> dict[str, Any]:
    """Replaces the task's rows in ml.scores, with up to `reasons` reasons each."""
    if not 0 <= reasons <= MOST_REASONS:
        raise TaskError(f"--reasons must be between 0 and {MOST_REASONS}.")
    with open_snapshot(home) as connection:
        _limit_memory(connection)
        task = find_task(connection, task_name)
        run = _champion(home, task)
        ensemble, layout = open_for_scoring(connection, home, task, run)
        folder = home.runs / run.run_id
        measure_features(connection, task, layout, run.uses_labs, folder)
        refused = refusals(connection)
        scored, unlabelled = choose_rows(connection, task, run, folder, refused)
        if not scored and not refused:
            raise TaskError(f"{task.name} has no patients that can be scored. See marts.data_quality.")
        if not scored:
            with publishing(home):
                write_drift(connection, home, run)
            raise TaskError(" ".join(["Nothing is scored, and the last scores stay.", *map(str, refused)]))
        say(f"Scoring {scored:,} rows with run {run.run_id}.")
        with publishing(home), replacing(scores_file(home, task.name)) as draft:
            _write_scores(connection, task, run, ensemble, layout, reasons, draft)
            measure_scores(connection, folder, draft)
            listed = outreach and write_outreach(connection, task.name, draft, reasons, outreach)
            write_drift(connection, home, run)
        for refusal in refused:
            say(f"Warning: {refusal}")
        return {
            "task": task.name,
            "run_id": run.run_id,
            "is_synthetic": task.is_synthetic,
            "scored": scored,
            "unlabelled": unlabelled,
            "not_scored": _not_scored(connection, task),
            "refused": [{"data_release": refusal.data_release, "reason": refusal.reason} for refusal in refused],
            "drift": warnings(connection, run),
        } | ({"output": str(outreach.path), "listed": listed} if outreach else {})


def _limit_memory(connection: duckdb.DuckDBPyConnection) -> None:
    """DuckDB keeps all that it reads until it meets its limit, so under the build's it grows with the marts."""
    if not os.environ.get("RISKMART_MEMORY_LIMIT"):
        [(threads,)] = connection.execute("select current_setting('threads')").fetchall()
        connection.execute(f"set threads = {min(threads, MOST_THREADS)}")
        connection.execute(f"set memory_limit = '{MEGABYTES_A_THREAD * (min(threads, MOST_THREADS) + 1)}MB'")


def open_for_scoring(
    connection: duckdb.DuckDBPyConnection, home: Home, task: Task, run: Run
) -> tuple[Ensemble, Layout]:
    """Raises if the run is damaged, or is no longer fit for the marts."""
    if run.is_synthetic and not task.is_synthetic:
        raise RunError(f"The champion of {task.name} learned from synthetic data. Train again on the real data.")
    if "profile.parquet" not in run.checksums:
        raise RunError(f"Run {run.run_id} has no profile to measure drift against. Train again and promote.")
    ensemble, stored_layout = open_run(home, run)
    layout = Layout(**stored_layout)
    _refuse_barred(connection, task, run, layout)
    check_columns(connection, task, layout)
    return ensemble, layout


def choose_rows(
    connection: duckdb.DuckDBPyConnection, task: Task, run: Run, folder: Path, refused: list[Refusal]
) -> tuple[int, int]:
    """Makes `to_score`. Returns its number of rows, and how many of them have no label."""
    predictions = file_list([folder / "predictions.parquet"])
    overlapping = run.overlapping_releases + overlapping_releases(connection, task, run.training_releases)
    connection.execute(
        TO_SCORE.format(release=RELEASE, predictions=predictions, patients=task.patients),
        {"task": task.name, "overlapping": overlapping, "refused": [refusal.data_release for refusal in refused]},
    )
    return connection.execute("select count(*), count(*) - count(label) from to_score").fetchall()[0]


def require_for_scoring(task: Task) -> None:
    if not task.is_for_scoring:
        raise TaskError(f"{task.name} is for comparison with a paper, not for scoring. See `riskmart tasks`.")


def _champion(home: Home, task: Task) -> Run:
    require_for_scoring(task)
    run = champion_of(home, task.name)
    if run is None:
        raise RunError(f"{task.name} has no champion. Run `riskmart train {task.name}` first.")
    return run


def _not_scored(connection: duckdb.DuckDBPyConnection, task: Task) -> list[dict[str, Any]]:
    query = """
        select not_scored_because, count(*) from marts.labels
        where task = ? and not_scored_because is not null group by all order by all
    """
    return [{"reason": reason, "rows": rows} for reason, rows in connection.execute(query, [task.name]).fetchall()]


def _write_scores(
    connection: duckdb.DuckDBPyConnection,
    task: Task,
    run: Run,
    ensemble: Ensemble,
    layout: Layout,
    reasons: int,
    path: Path,
) -> None:
    query = """
        select $task as task, $run as run_id, * exclude (position), $now as scored_at, $synthetic as is_synthetic
        from to_score where position >= $start and position < $stop order by position
    """
    now = datetime.now(UTC).replace(tzinfo=None)
    constants = {"task": task.name, "run": run.run_id, "now": now, "synthetic": task.is_synthetic}

    def read_batch(batch: range) -> pa.Table:
        return connection.sql(query, params=constants | {"start": batch.start, "stop": batch.stop}).to_arrow_table()

    catalog = "select feature, description from marts.feature_catalog where source = ?"
    descriptions = dict(connection.execute(catalog, [task.source]).fetchall())
    probability = pa.field("probability", pa.float64())
    with pq.ParquetWriter(path, read_batch(range(0)).schema.append(probability).append(REASONS)) as writer:
        for batch, matrix in read_batches(connection, task, layout, "to_score", BATCH_ROWS):
            rows = read_batch(batch).append_column(probability, [ensemble.probabilities(matrix)])
            why = top_reasons(ensemble, layout, matrix, descriptions, reasons)
            writer.write_table(rows.append_column(REASONS, why))


def _refuse_barred(connection: duckdb.DuckDBPyConnection, task: Task, run: Run, layout: Layout) -> None:
    if barred := sorted(ruled(connection, task, "barred") & set(layout.features)):
        raise RunError(
            f"Run {run.run_id} uses {', '.join(barred[:8])}, since barred as a leak. Train again and promote."
        )
