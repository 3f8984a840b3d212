"""The last build that passed, which training and scoring read. It is replaced whole, never changed."""

import uuid

import duckdb

from riskmart.errors import WarehouseError
from riskmart.settings import Home, memory_limit
from riskmart.sql import identifier, literal


def open_snapshot(home: Home) -> duckdb.DuckDBPyConnection:
    """A connection on which `marts.*` is the snapshot's, and temporary tables can be made."""
    if not home.snapshot.exists():
        raise WarehouseError(f"Nothing is built in {home.root}. Run `riskmart build`, or set RISKMART_HOME.")
    connection = connect_in_memory(home)
    try:
        return connection.execute(f"attach {literal(home.snapshot)} as snapshot (read_only); use snapshot")
    except duckdb.Error as error:
        raise WarehouseError(f"{home.snapshot} cannot be opened. Run `riskmart build`. ({error})") from error


def is_whole(home: Home) -> bool:
    """Reading every mart has DuckDB check each block against its checksum."""
    try:
        with open_snapshot(home) as connection:
            tables = "select schema_name, table_name from duckdb_tables() where schema_name in ('marts', 'main')"
            for schema, table in connection.execute(tables).fetchall():
                name = f"{identifier(schema)}.{identifier(table)}"
                connection.execute(f"select max(hash(columns(*))) from {name}").fetchall()
    except (WarehouseError, duckdb.Error):
        return False
    return True


def read_build(home: Home) -> dict[str, str | None]:
    """The snapshot's `build_id`, and the `input_stamp` of what it was built from."""
    with open_snapshot(home) as connection:
        return connection.execute("select build from main.build").fetchall()[0][0]


def connect_in_memory(home: Home) -> duckdb.DuckDBPyConnection:
    # Patient rows that spill to disk stay inside the home folder.
    spill = home.private / f"spill-{uuid.uuid4().hex}"
    connection = duckdb.connect(config={"temp_directory": str(spill), "memory_limit": memory_limit()})
    connection.execute("set enable_progress_bar = false")
    return connection
