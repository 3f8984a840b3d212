"""The `ml` schema, derived from the run folders and the score files."""

import json
from dataclasses import asdict
from pathlib import Path

import duckdb

from riskmart.progress import say
from riskmart.settings import Home
from riskmart.sql import file_list, literal
from riskmart.store.champions import read_champions
from riskmart.store.record import list_runs

RUN_TABLES = ("predictions", "metrics", "features")
# Only some runs have these.
OPTIONAL_RUN_TABLES = ("comparisons", "unknown_answers", "decisions")


def create_ml_tables(connection: duckdb.DuckDBPyConnection, home: Home) -> None:
    connection.execute(Path(__file__).with_suffix(".sql").read_text(encoding="utf-8"))
    runs = list_runs(home)
    champions = read_champions(home).values()
    rows = [asdict(run) | {"is_champion": run.run_id in champions} for run in runs]
    columns = {name: kind for name, kind, *_ in connection.execute("describe ml.runs").fetchall()}
    connection.execute(
        f"insert into ml.runs select unnest(from_json({literal(json.dumps(rows))}, "
        f"{literal(json.dumps([columns]))}), max_depth := 2)"
    )
    files = {table: [home.runs / run.run_id / f"{table}.parquet" for run in runs] for table in RUN_TABLES}
    for table in OPTIONAL_RUN_TABLES:
        files[table] = [path for run in runs for path in (home.runs / run.run_id).glob(f"{table}.parquet")]
    files["scores"] = sorted(home.scores.glob("*.parquet"))
    files["drift"] = [path for run in runs for path in home.drift.glob(f"{run.run_id}.parquet")]
    for table, paths in files.items():
        try:
            _insert(connection, table, paths)
        except duckdb.Error:
            _insert(connection, table, [path for path in paths if _is_readable(connection, path)])


def _insert(connection: duckdb.DuckDBPyConnection, table: str, paths: list[Path]) -> None:
    if paths:
        connection.execute(
            f"insert into ml.{table} by name from read_parquet({file_list(paths)}, union_by_name = true)"
        )


def _is_readable(connection: duckdb.DuckDBPyConnection, path: Path) -> bool:
    """One damaged file must not keep everything else from being published."""
    try:
        connection.execute(f"select max(hash(columns(*))) from read_parquet({file_list([path])})").fetchall()
    except duckdb.FatalException:
        raise
    except duckdb.Error:
        say(f"Warning: {path} is damaged or missing, and is left out of the warehouse.")
        return False
    return True
