"""Making a run's profile, and holding patients against it."""

from pathlib import Path

import duckdb
import pandas as pd

from riskmart.sql import file_list, literal
from riskmart.training.drift.tally import run_sql, tally_features, tally_scores
from riskmart.training.features import SAME_KEY, Layout
from riskmart.training.tasks import Task


def make_profile(
    connection: duckdb.DuckDBPyConnection, task: Task, layout: Layout, labs: bool, training: pd.DataFrame
) -> pd.DataFrame:
    """The summary of its training rows that a run keeps."""
    rows = training[["patient_id", "index_date", "label", "data_release"]].astype({"data_release": "str"})
    connection.register("drift_rows", rows)
    tally_features(connection, task, layout, labs, "drift_rows")
    run_sql(connection, "pool", "summary", "profile")
    return connection.sql("from drift_profile").to_arrow_table().to_pandas(types_mapper=pd.ArrowDtype)


def measure_features(
    connection: duckdb.DuckDBPyConnection, task: Task, layout: Layout, labs: bool, run_folder: Path
) -> None:
    """Makes the temporary table `drift`, for the task's rows that can be scored."""
    connection.execute(f"""
        create or replace temp table drift_profile as from read_parquet({file_list([run_folder / "profile.parquet"])});
        create or replace temp table drift_importance as
        from read_parquet({file_list([run_folder / "features.parquet"])});
        create or replace temp table drift_units as
        select feature, unit from marts.feature_catalog where source = {literal(task.source)};
    """)
    rows = f"(from marts.labels where task = {literal(task.name)} and not_scored_because is null)"
    tally_features(connection, task, layout, labs, rows)
    run_sql(connection, "summary", "compare")
    connection.execute("create or replace temp table drift as from drift_findings")


def measure_scores(connection: duckdb.DuckDBPyConnection, run_folder: Path, scores: Path) -> None:
    """After measure_features, adds to `drift` how those rows' scores differ from the run's own cross-validated ones."""
    predictions = f"read_parquet({file_list([run_folder / 'predictions.parquet'])})"
    tally_scores(
        connection, f"select 'cv' as release, probability from {predictions} where (split, model) = ('cv', 'final')"
    )
    run_sql(connection, "pool", "summary", "profile")
    scored = f"""
        select release, probability from drift_keys as keys
        inner join read_parquet({file_list([scores])}) as mart on {SAME_KEY}
    """
    tally_scores(connection, scored)
    run_sql(connection, "summary", "compare")
    connection.execute("insert into drift from drift_findings")
