"""`riskmart build`, on DuckDB or on local Spark."""

import os
import shutil
from importlib.util import find_spec
from typing import Any

from riskmart.errors import WarehouseError
from riskmart.progress import say
from riskmart.settings import Home, bundled_project, data_folder, project_folder
from riskmart.sql import file_list
from riskmart.warehouse.dbt_process import run_dbt
from riskmart.warehouse.inputs import STAMP_VARIABLE, input_stamp
from riskmart.warehouse.lock import write_lock
from riskmart.warehouse.snapshot import connect_in_memory, is_whole, open_snapshot, read_build


def build_target(home: Home, target: str, replace: bool) -> dict[str, Any]:
    if target == "duckdb":
        build(home, replace)
        result, connection, sources = {"warehouse": str(home.analyst_file)}, open_snapshot(home), "marts.sources"
    elif target == "spark":
        _build_on_spark(home)
        result, connection = {"marts": str(home.spark_marts)}, connect_in_memory(home)
        sources = f"read_parquet({file_list(home.spark_marts.glob('sources/*.parquet'))})"
    else:
        raise WarehouseError(f"--target is {target!r}. Choose duckdb or spark, or run dbt itself for another.")
    with connection:
        rows = connection.execute(f"select source, patients, is_synthetic from {sources} order by all").fetchall()
    return result | {"sources": [{"source": name, "patients": n, "is_synthetic": flag} for name, n, flag in rows]}


def build(home: Home, replace: bool) -> None:
    try:
        _build_on_duckdb(home, replace)
    except WarehouseError as error:
        if str(home.cache) not in str(error):
            raise
        say(f"A file in {home.cache} is damaged, so the raw files are read afresh.")
        with write_lock(home):
            shutil.rmtree(home.cache)
        _build_on_duckdb(home, replace)


def is_built(home: Home) -> bool:
    """Whether the snapshot is whole, and was built from these raw files, this project and these settings."""
    stamp = input_stamp(project_folder(), data_folder())
    return stamp is not None and is_whole(home) and read_build(home).get("input_stamp") == stamp


def _build_on_duckdb(home: Home, replace: bool) -> None:
    data, project = data_folder(), project_folder()
    # Taken first, so that a file that changes during the build is built again.
    settings = {STAMP_VARIABLE: input_stamp(project, data) or ""} | ({"RISKMART_REPLACE": "1"} if replace else {})
    say(f"Building from {data}" + ("." if project == bundled_project() else f", with the project in {project}."))
    run_dbt(home, ["build"], "duckdb", settings)


def _build_on_spark(home: Home) -> None:
    if not find_spec("dbt.adapters.spark"):
        raise WarehouseError("Spark is not installed. In a clone of riskmart, run `pip install '.[spark]'`.")
    if not (os.environ.get("JAVA_HOME") or shutil.which("java")):
        raise WarehouseError("Spark needs Java. Install Java 17 or later, or set JAVA_HOME.")
    if not os.environ.get("RISKMART_SPARK_SCHEMA"):
        say(f"Reading {data_folder()}.")
        run_dbt(home, ["run-operation", "stage_for_spark"], "duckdb", {})
    run_dbt(home, ["build"], "spark", {})
