"""The in-memory DuckDB that does the reading."""

import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import duckdb

from riskmart.sql import literal, literal_glob

_CONNECTING = threading.Lock()


@dataclass(frozen=True)
class Scan:
    """One file as DuckDB sees it. `relation` calls its columns c0, c1 and so on."""

    relation: str
    header: list[str]
    types: list[str]
    delimiter: str | None = None


def cursor() -> duckdb.DuckDBPyConnection:
    """A connection for one thread. All share a database, and so one cap on memory."""
    with _CONNECTING:
        return _database().cursor()


def exact_path(path: Path) -> str:
    """A SQL literal for this file alone."""
    return literal(literal_glob(path.absolute()))


@cache
def _database() -> duckdb.DuckDBPyConnection:
    # Every query streams, so nothing needs to spill, and no file is worth keeping in memory.
    return duckdb.connect(config={"memory_limit": "2GB", "temp_directory": "", "enable_external_file_cache": False})
