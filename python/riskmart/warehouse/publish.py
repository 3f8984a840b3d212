"""Making a passing build, a run or scores visible."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from riskmart.child import call_in_child
from riskmart.errors import WarehouseError
from riskmart.progress import say
from riskmart.settings import Home
from riskmart.sql import identifier, literal
from riskmart.warehouse.analyst_file import is_damaged, update_analyst_file
from riskmart.warehouse.database_files import replacing_database
from riskmart.warehouse.inputs import STAMP_VARIABLE
from riskmart.warehouse.lock import is_locked, write_lock
from riskmart.warehouse.snapshot import connect_in_memory

SECONDS_A_DAY = 86_400
SOURCES = "select source, is_synthetic from marts.sources where patients > 0"


def publish_build(home: Home, marts: list[str], data: Path) -> str:
    """Publish dbt's checkpointed file, under the lock that dbt holds. Returns what to tell the user."""
    with replacing_database(home.snapshot) as draft:
        shutil.copyfile(home.build_file, draft)
        with connect_in_memory(home) as connection:
            connection.execute(f"attach {literal(draft)} as draft; use draft")
            sources = dict(connection.execute(SOURCES).fetchall())
            _refuse_loss(home, sources, data)
            _keep_only(connection, marts)
        home.outdated_marker.touch()
    _delete_old_spills(home)
    note = _update(home) or f"Published {home.analyst_file}."
    synthetic = ", ".join(sorted(source for source, is_synthetic in sources.items() if is_synthetic))
    return f"{note} Synthetic data: {synthetic}." if synthetic else note


@contextmanager
def publishing(home: Home) -> Iterator[None]:
    """Hold the write lock while runs, champions or scores change, then show analysts the change."""
    with write_lock(home):
        # Left in place if this command dies, so that the next one finishes the job.
        home.outdated_marker.touch()
        yield
        say(_update(home))


def _update(home: Home) -> str | None:
    """Bring the analysts' file up to date. Returns a note if that has to wait."""
    # File locks belong to a process, so only another one can tell that this one has the file open.
    if not call_in_child(update_analyst_file, str(home.root)):
        return (
            f"Saved, but {home.analyst_file} is held open for writing, so it is not up to date. "
            "The next command will update it."
        )
    home.outdated_marker.unlink(missing_ok=True)
    return None


def is_outdated(home: Home) -> bool:
    has_content = home.snapshot.exists() or home.runs.exists()
    return has_content and (home.outdated_marker.exists() or not home.analyst_file.exists())


def catch_up(home: Home) -> None:
    """Finish publishing what an earlier command could not, unless a writer is at work and will do so."""
    if is_outdated(home) and not is_locked(home):
        with write_lock(home):
            say(_update(home))


def repair(home: Home) -> None:
    """Like catch_up, but it also notices damage to the analysts' file."""
    if call_in_child(is_damaged, str(home.root)):
        home.outdated_marker.touch()
    catch_up(home)


def _refuse_loss(home: Home, sources: dict[str, bool], data: Path) -> None:
    if not sources:
        raise WarehouseError(
            f"{data} holds no source. Set RISKMART_DATA to the folder that holds nhanes/, practice_fusion/ "
            "or pharmacy/."
        )
    if os.environ.get("RISKMART_REPLACE") == "1":
        return
    for source in _real_sources(home):
        if source not in sources or sources[source]:
            raise WarehouseError(
                f"Not published: the warehouse holds real {source} data, and {data} has "
                f"{'only a synthetic sample' if source in sources else 'none'}. Check RISKMART_DATA. "
                "To replace it all the same, use `riskmart build --replace` or RISKMART_REPLACE=1."
            )


def _real_sources(home: Home) -> list[str]:
    """If the snapshot is lost or damaged, the analysts' file can still tell."""
    for database in (home.snapshot, home.analyst_file):
        with suppress(duckdb.Error), connect_in_memory(home) as connection:
            connection.execute(f"attach {literal(database)} as published (read_only); use published")
            return [source for source, is_synthetic in connection.execute(SOURCES).fetchall() if not is_synthetic]
    return []


def _delete_old_spills(home: Home) -> None:
    """A command that is killed leaves behind what it had spilled to disk."""
    for folder in home.private.glob("spill-*"):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > SECONDS_A_DAY:
                shutil.rmtree(folder)


def _keep_only(connection: duckdb.DuckDBPyConnection, marts: list[str]) -> None:
    """dbt leaves the tables of deleted models behind. The id tells the analysts' file that the marts changed."""
    tables = "select table_name from duckdb_tables() where database_name = 'draft' and schema_name = 'marts'"
    for (table,) in connection.execute(tables).fetchall():
        if table not in marts:
            connection.execute(f"drop table marts.{identifier(table)}")
    build = "create or replace table main.build as select uuid()::varchar as build_id, ?::varchar as input_stamp"
    connection.execute(build, [os.environ.get(STAMP_VARIABLE)]).execute("checkpoint draft")
