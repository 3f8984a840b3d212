"""Read-only SQL on the published marts and the `ml` schema."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from riskmart.errors import EXPECTED, WarehouseError, describe
from riskmart.progress import say
from riskmart.settings import Home
from riskmart.sql import identifier, literal
from riskmart.store.ml_tables import create_ml_tables
from riskmart.warehouse.publish import catch_up, is_outdated
from riskmart.warehouse.snapshot import connect_in_memory, open_snapshot


@contextmanager
def run_query(home: Home, sql: str) -> Iterator[duckdb.DuckDBPyConnection]:
    """Yields the connection that holds the result."""
    try:
        catch_up(home)
    except EXPECTED as error:
        # Reading needs no room on the disk.
        say(f"Warning: {describe(error)}")
    with _open_analyst_file(home) or _open_private_copy(home) as connection:
        try:
            if not connection.extract_statements(sql):
                raise WarehouseError("The query is empty.")
            yield connection.execute(sql)
        except duckdb.Error as error:
            raise WarehouseError(f"The query failed. {error}") from error


def _open_analyst_file(home: Home) -> duckdb.DuckDBPyConnection | None:
    if is_outdated(home) or not home.analyst_file.exists():
        return None
    connection = connect_in_memory(home)
    try:
        return connection.execute(f"attach {literal(home.analyst_file)} as riskmart (read_only); use riskmart")
    except duckdb.Error:
        # An analyst holds it for writing.
        connection.close()
        return None


def _open_private_copy(home: Home) -> duckdb.DuckDBPyConnection:
    """The same relations, less the analysts' own."""
    connection = open_snapshot(home)
    marts = connection.execute("select table_name from duckdb_tables() where schema_name = 'marts'").fetchall()
    connection.execute("attach ':memory:' as riskmart; use riskmart; create schema marts")
    for (table,) in marts:
        connection.execute(f"create view marts.{identifier(table)} as from snapshot.marts.{identifier(table)}")
    create_ml_tables(connection, home)
    return connection
