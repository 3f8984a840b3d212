"""`riskmart export --format sql`: the select, given out only if it agrees with Python on every patient."""

from pathlib import Path

import duckdb
import numpy as np

from riskmart.errors import OutputError, TaskError
from riskmart.estimators.ensemble import Ensemble
from riskmart.exports.sql.query import scoring_query
from riskmart.exports.sql.syntax import text
from riskmart.progress import say
from riskmart.settings import Home
from riskmart.store.record import Run
from riskmart.training.drift.findings import refusals
from riskmart.training.drift.measure import measure_features
from riskmart.training.features import Layout, read_batches
from riskmart.training.marts import open_marts
from riskmart.training.score import BATCH_ROWS, choose_rows, open_for_scoring, require_for_scoring
from riskmart.training.tasks import Task, find_task

TOLERANCE = 1e-5

HEADER = """\
-- Scores for {task}, written by `riskmart export` from run {run_id}.{synthetic}
-- It was within {difference:.1e} of Python on {rows:,} rows. Export again when the champion or the releases change.
-- {{% if project_name == 'riskmart' %}}depends_on: {refs}{{% endif %}}
"""
PAIRED = """
    create temp table paired as
    select to_score.position, exported.probability
    from to_score
    full join exported
        on to_score.patient_id = exported.patient_id and to_score.index_date is not distinct from exported.index_date
    order by position
"""


def checked_sql(home: Home, run: Run, spark_marts: Path | None) -> str:
    with open_marts(home, run.task, spark_marts) as connection:
        task = find_task(connection, run.task)
        require_for_scoring(task)
        ensemble, layout = open_for_scoring(connection, home, task, run)
        folder = home.runs / run.run_id
        measure_features(connection, task, layout, run.uses_labs, folder)
        refused = refusals(connection)
        query = scoring_query(ensemble, layout, task, [refusal.data_release for refusal in refused])
        rows, _ = choose_rows(connection, task, run, folder, refused)
        if not rows:
            raise TaskError(" ".join([f"{task.name} has no patients to check the SQL on.", *map(str, refused)]))
        for refusal in refused:
            say(f"Warning: {refusal}")
        difference = _largest_difference(connection, task, ensemble, layout, query, rows)
    if not difference <= TOLERANCE:
        raise OutputError(
            f"Nothing is written: the SQL differs from Python by up to {difference:.2g}. "
            f"Check that {task.codes} has one row for each key and feature, or use `riskmart score`."
        )
    say(f"The SQL is within {difference:.1e} of Python on all {rows:,} rows.")
    models = ("labels", f"{task.source}_patients", f"{task.source}_codes")
    header = HEADER.format(
        task=text(task.name),
        run_id=run.run_id,
        synthetic=" It learned from SYNTHETIC data: do not use it on real patients." if run.is_synthetic else "",
        difference=difference,
        rows=rows,
        refs=" ".join(f"{{{{ ref({model!r}) }}}}" for model in models),
    )
    return header + query


def _largest_difference(
    connection: duckdb.DuckDBPyConnection, task: Task, ensemble: Ensemble, layout: Layout, query: str, rows: int
) -> float:
    """Over the rows of `to_score`. NaN if the SQL gives one of them no number."""
    try:
        connection.execute(f"create temp table exported as {query}; {PAIRED}")
    except duckdb.Error as error:
        raise OutputError(f"Nothing is written: the SQL fails. {str(error).splitlines()[0]}") from error
    if connection.execute("select count(*) from paired").fetchall() != [(rows,)]:
        raise OutputError("Nothing is written: the SQL scores other rows than `riskmart score` does.")
    differences = []
    for batch, matrix in read_batches(connection, task, layout, "to_score", BATCH_ROWS):
        in_sql = "select probability from paired where position >= ? and position < ? order by position"
        scores = connection.execute(in_sql, [batch.start, batch.stop]).df()
        differences.append(np.max(np.abs(scores.probability.to_numpy() - ensemble.probabilities(matrix))))
    return float(np.max(differences))
