"""Comparing the marts that Spark wrote with DuckDB's."""

from pathlib import Path

import duckdb

# A last digit or two of a double depends on the engine's order of adding, and on its logarithm.
TOLERANCE = 1e-9
OF_SPARKS_SOURCES = {
    "source": "source != 'nhanes'",
    "task": "task not like 'nhanes%'",
}


def differences(warehouse_file: Path, spark_marts: Path) -> dict[str, str]:
    """What differs in each mart, NHANES aside. Empty if names, types and rows are the same."""
    with duckdb.connect(warehouse_file, read_only=True) as database:
        tables = "select table_name from duckdb_tables() where schema_name = 'marts' and table_name not like 'nhanes%'"
        found = {name: _difference(database, name, spark_marts) for (name,) in database.execute(tables).fetchall()}
    return {name: difference for name, difference in found.items() if difference}


def _difference(database, mart, spark_marts):
    ours, theirs = f"marts.{mart}", f"read_parquet('{spark_marts / mart}/*.parquet')"
    types, spark_types = ([row[:2] for row in database.sql(f"describe from {t}").fetchall()] for t in (ours, theirs))
    if types != spark_types:
        return f"columns {sorted(set(types) ^ set(spark_types))}"
    is_wanted = next((test for column, test in OF_SPARKS_SOURCES.items() if column in dict(types)), "true")
    doubles = [name for name, kind in types if kind == "DOUBLE"]
    exact = ", ".join(f'"{name}"' for name, kind in types if kind != "DOUBLE")
    # The exact columns hold the key, so rows pair up by them.
    counts = ", ".join(
        f"count(*) filter (not coalesce(abs(a.{c} - b.{c}) <= {TOLERANCE}, a.{c} is null and b.{c} is null))"
        for c in doubles
    )
    rows = "(select *, row({exact}) as exact, count(*) over (partition by {exact}) as copies from {} where {test})"
    a, b = (rows.format(table, exact=exact, test=is_wanted) for table in (ours, theirs))
    query = f"""
        select count(*) filter (a.copies is distinct from b.copies), {counts}
        from {a} as a full join {b} as b on a.exact is not distinct from b.exact
    """
    unequal = dict(zip(["unpaired", *doubles], database.sql(query).fetchall()[0], strict=True))
    return ", ".join(f"{count} rows: {name}" for name, count in unequal.items() if count)
