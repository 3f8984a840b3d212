"""The `ml` schema, derived from the run folders and the score files."""

import json
from dataclasses import asdict
from pathlib import Path

import duckdb

from riskmart.settings import Home
from riskmart.sql import file_list, literal
from riskmart.store.champions import read_champions
from riskmart.store.record import list_runs

RUN_TABLES = ("predictions", "metrics", "features")
# Only some runs have these.
OPTIONAL_RUN_TABLES = ("comparisons", "unknown_answers")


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
    files |= {table: sorted(home.runs.glob(f"[!.]*/{table}.parquet")) for table in OPTIONAL_RUN_TABLES}
    files["scores"] = sorted(home.scores.glob("*.parquet"))
    for table, paths in files.items():
        if paths:
            connection.execute(
                f"insert into ml.{table} by name from read_parquet({file_list(paths)}, union_by_name = true)"
            )
