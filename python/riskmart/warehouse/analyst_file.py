"""riskmart.duckdb, which analysts open. It is updated in a copy and renamed, so they never meet a writer."""

import shutil
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import duckdb

from riskmart.errors import WarehouseError
from riskmart.progress import say
from riskmart.settings import Home
from riskmart.sql import identifier, literal
from riskmart.store.ml_tables import create_ml_tables
from riskmart.warehouse.database_files import is_damage, log_of, replacing_database
from riskmart.warehouse.snapshot import connect_in_memory, is_whole

# The comment on a published mart, which tells it from an analyst's own table.
OURS = "Published by riskmart from build "


def update_analyst_file(root: str) -> bool:
    """Returns False, having changed nothing, while somebody may be writing to the file."""
    home = Home(Path(root))
    try:
        try:
            return _update(home)
        except duckdb.Error as error:
            if not (is_damage(error) and home.analyst_file.exists() and is_whole(home)):
                raise
        _set_aside(home.analyst_file)
        return _update(home)
    except duckdb.Error as error:
        raise WarehouseError(f"{home.analyst_file} could not be updated, and is as it was: {error}") from error


def is_damaged(root: str) -> bool:
    """Whether the file no longer opens, though nobody is in the way."""
    try:
        duckdb.connect(Home(Path(root)).analyst_file, read_only=True).close()
    except duckdb.Error as error:
        return is_damage(error)
    return False


def _update(home: Home) -> bool:
    with ExitStack() as held:
        if home.analyst_file.exists() and not _hold_against_writers(home.analyst_file, held):
            return False
        with replacing_database(home.analyst_file) as draft:
            if home.analyst_file.exists():
                # Closing any handle on the file would drop this process's lock, so it stays open.
                original = held.enter_context(home.analyst_file.open("rb"))
                with draft.open("wb") as copy:
                    shutil.copyfileobj(original, copy)
                shutil.copymode(home.analyst_file, draft)
            else:
                log_of(home.analyst_file).unlink(missing_ok=True)
            _replace_our_tables(home, draft)
    return True


def _set_aside(path: Path) -> None:
    """Not deleted, since it may hold analysts' own tables."""
    aside = path.with_name(f"damaged-{time.strftime('%Y%m%d-%H%M%S')}.duckdb")
    path.rename(aside)
    if log_of(path).exists():
        log_of(path).rename(log_of(aside))
    say(f"Warning: {path} was damaged and is made afresh. The old file is now {aside.name}.")


def _hold_against_writers(path: Path, held: ExitStack) -> bool:
    if log_of(path).exists():
        # Absorbs the log of a client that was killed. It fails while anyone has the file open.
        with suppress(duckdb.IOException):
            duckdb.connect(path).close()
    try:
        held.enter_context(duckdb.connect(path, read_only=True))
    except duckdb.IOException as error:
        if "lock" in str(error).lower().split():
            return False
        raise
    return not log_of(path).exists()


def _replace_our_tables(home: Home, draft: Path) -> None:
    with connect_in_memory(home) as connection:
        connection.execute(f"attach {literal(draft)} as draft; use draft; create schema if not exists marts")
        # Runs that learned from Spark's marts need no build here.
        if home.snapshot.exists():
            _replace_marts(connection, home)
        create_ml_tables(connection, home)
        connection.execute("checkpoint draft")


def _replace_marts(connection: duckdb.DuckDBPyConnection, home: Home) -> None:
    connection.execute(f"attach {literal(home.snapshot)} as snapshot (read_only)")
    comment = OURS + connection.execute("select build_id from snapshot.main.build").fetchall()[0][0]
    published = _marts(connection, "draft")
    for table, its_comment in published.items():
        if its_comment.startswith(OURS) and its_comment != comment:
            connection.execute(f"drop table marts.{identifier(table)}")
    for table in _marts(connection, "snapshot"):
        if published.get(table) != comment:
            mart = f"marts.{identifier(table)}"
            connection.execute(f"create or replace table {mart} as select * from snapshot.{mart}")
            connection.execute(f"comment on table {mart} is {literal(comment)}")


def _marts(connection: duckdb.DuckDBPyConnection, database: str) -> dict[str, str]:
    tables = "select table_name, coalesce(comment, '') from duckdb_tables() where schema_name = 'marts'"
    return dict(connection.execute(f"{tables} and database_name = {literal(database)}").fetchall())
