"""A DuckDB file and its log, which must go together: a stale log would be replayed into the next file of that name."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from riskmart.files import replacing

SIGNS_OF_DAMAGE = ("not a valid duckdb database", "corrupt", "could not read enough bytes", "replaying wal")


def log_of(database: Path) -> Path:
    return database.with_name(database.name + ".wal")


def delete_database(database: Path) -> None:
    log_of(database).unlink(missing_ok=True)
    database.unlink(missing_ok=True)


@contextmanager
def replacing_database(database: Path) -> Iterator[Path]:
    """The block checkpoints the draft and closes it."""
    with replacing(database) as draft:
        delete_database(draft)
        try:
            yield draft
        finally:
            log_of(draft).unlink(missing_ok=True)


def is_damage(error: duckdb.Error) -> bool:
    return isinstance(error, duckdb.SerializationException) or any(
        sign in str(error).lower() for sign in SIGNS_OF_DAMAGE
    )
