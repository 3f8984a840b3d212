"""The marts that a command reads: the last DuckDB build, or Spark's Parquet, sampled to what can be fitted."""

import os
from pathlib import Path

import duckdb

from riskmart.errors import WarehouseError
from riskmart.estimators.matrix import MOST_DENSE_CELLS
from riskmart.progress import say
from riskmart.settings import Home, memory_limit
from riskmart.sql import file_list, identifier, literal
from riskmart.training.loop import fits_at_once
from riskmart.training.tasks import Task, find_task
from riskmart.warehouse.snapshot import connect_in_memory, open_snapshot

# Measured on the default recipe: the matrix, and each running fit's copies of it.
BYTES_A_CELL_AND_FIT = 60
# A linear model makes up to this many columns of a number.
TERMS_A_NUMBER = 4


def open_marts(home: Home, task_name: str, spark_marts: Path | None = None) -> duckdb.DuckDBPyConnection:
    """A connection with `marts.*`. If they hold a sample of the patients, `sampling_of` says so."""
    if spark_marts is None:
        return open_snapshot(home)
    if not (spark_marts / "whole_build").is_dir():
        raise WarehouseError(
            f"{spark_marts} does not hold the marts of a whole, passing Spark build. "
            "Run `dbt build --target spark`, and name its folder marts.db."
        )
    connection = connect_in_memory(home).execute("create schema marts")
    # Listed once. Another build names its files afresh, so it cannot be mixed with this one.
    files = {folder.name: sorted(folder.glob("[!._]*.parquet")) for folder in spark_marts.glob("*/")}
    try:
        _load(connection, task_name, files)
    except duckdb.Error as error:
        cause = str(error).splitlines()[0]
        raise WarehouseError(f"The marts in {spark_marts} cannot be read. Build or copy them again. {cause}") from error
    return connection


def sampling_of(connection: duckdb.DuckDBPyConnection) -> tuple[float, int]:
    """The share of the patients that was asked for, and the rows of the patient mart that this left out."""
    [(share, left_out)] = connection.execute("select getvariable('share'), getvariable('left_out')").fetchall()
    return share or 1.0, left_out or 0


def _load(connection: duckdb.DuckDBPyConnection, task_name: str, files: dict[str, list[Path]]) -> None:
    parquet = {name: f"read_parquet({file_list(paths)})" for name, paths in files.items() if paths}
    by_patient = [name for name, rows in parquet.items() if "patient_id" in connection.sql(f"from {rows}").columns]
    for name, rows in parquet.items():
        connection.execute(
            f"create {'view' if name in by_patient else 'table'} marts.{identifier(name)} as from {rows}"
        )
    task = find_task(connection, task_name)
    share = _share_that_fits(connection, task)
    is_sampled = f"md5_number_lower(patient_id) / 2 ** 64 <= {share}"
    connection.execute(f"""
        create temp table sampled as select distinct patient_id from {task.patients} where {is_sampled};
        set variable share = {share}::double;
        set variable left_out = (select count(*) from {task.patients} anti join sampled using (patient_id));
    """)
    for name in by_patient:
        if name == "labels" or name.startswith(f"{task.source}_"):
            mart = f"marts.{identifier(name)}"
            rows = f"{parquet[name]} semi join sampled using (patient_id)"
            connection.execute(f"drop view {mart}; create table {mart} as from {rows}")
    if share < 1:
        say(f"The marts exceed memory, so {100 * share:.3g}% of the patients are read, each with all their rows.")


def _share_that_fits(connection: duckdb.DuckDBPyConnection, task: Task) -> float:
    [(rows, codes, labelled)] = connection.execute(f"""
        select
            (select count(*) from {task.patients}), (select count(*) from {task.codes}),
            (select greatest(count(label), 1) from marts.labels where task = {literal(task.name)})
    """).fetchall()
    numbers = labelled * len(connection.sql(f"from {task.patients}").columns)
    needed = (numbers + codes * labelled / rows) * BYTES_A_CELL_AND_FIT * (1 + fits_at_once())
    share = min(1, _memory_bytes(connection) / needed, MOST_DENSE_CELLS / (numbers * TERMS_A_NUMBER))
    return float(f"{share:.2g}")


def _memory_bytes(connection: duckdb.DuckDBPyConnection) -> int:
    if os.environ.get("RISKMART_MEMORY_LIMIT"):
        return connection.execute("select parse_formatted_bytes(?)", [memory_limit()]).fetchall()[0][0]
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2
