"""The last build that passed, which training and scoring read. It is replaced whole, never changed."""

import uuid

import duckdb

from riskmart.errors import WarehouseError
from riskmart.settings import Home, memory_limit
from riskmart.sql import literal


def open_snapshot(home: Home) -> duckdb.DuckDBPyConnection:
    """A connection on which `marts.*` is the snapshot's, and temporary tables can be made."""
    if not home.snapshot.exists():
        raise WarehouseError(f"Nothing is built in {home.root}. Run `riskmart build`, or set RISKMART_HOME.")
    connection = connect_in_memory(home)
    connection.execute(f"attach {literal(home.snapshot)} as snapshot (read_only); use snapshot")
    return connection


def connect_in_memory(home: Home) -> duckdb.DuckDBPyConnection:
    # Patient rows that spill to disk stay inside the home folder.
    spill = home.private / f"spill-{uuid.uuid4().hex}"
    connection = duckdb.connect(config={"temp_directory": str(spill), "memory_limit": memory_limit()})
    connection.execute("set enable_progress_bar = false")
    return connection
