"""A table's files as cached, typed Parquet, and the facts about reading them."""

import hashlib
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache as remembered
from pathlib import Path

from riskmart.files import replacing
from riskmart.sources.cache import Cache
from riskmart.sources.tables.conversion import Outcome, convert, write_no_rows, write_parquet
from riskmart.sources.tables.declaration import Column, parse_columns
from riskmart.sources.tables.engine import cursor, exact_path
from riskmart.sources.tables.finding import TableFile, find_files, saved_twice
from riskmart.sources.tables.options import Options
from riskmart.sql import literal

# One file leaves cores idle at its start and its end.
FILES_AT_ONCE = 2

_LOCKS: dict[Path, threading.Lock] = {}


@dataclass(frozen=True)
class _Copy:
    rows: Path
    facts: Path


def read_table(data: Path, source: str, files: str, columns: str, cache: Cache) -> list[Path]:
    """Parquet files with the declared columns and `source_file`. One with no rows if no file matches."""
    return [copy.rows for copy in _copies(data, source, files, columns, cache)]


def describe_table(data: Path, source: str, files: str, columns: str, cache: Cache) -> list[Path]:
    """Parquet files with a row for each file and declared column, so none if no file matches.

    They hold source_file, rows_read, rows_skipped, column_name, is_present and unreadable_values.
    """
    return [copy.facts for copy in _copies(data, source, files, columns, cache)]


def _copies(data: Path, source: str, pattern: str, declaration: str, cache: Cache) -> list[_Copy]:
    columns, options = parse_columns(declaration), Options.from_environment()
    files = find_files(data, source, pattern, cache)
    with ThreadPoolExecutor(FILES_AT_ONCE) as threads:
        copies = list(threads.map(lambda file: _copy(file, columns, options, cache), files))
    first_with_content: dict[str, TableFile] = {}
    for file, copy in zip(files, copies, strict=True):
        first = first_with_content.setdefault(file.content_key, file)
        if first != file and _has_rows(copy):
            raise saved_twice(first.path, file.path)
    return copies or [_copy(None, columns, options, cache)]


def _copy(file: TableFile | None, columns: list[Column], options: Options, cache: Cache) -> _Copy:
    recipe = repr((_reader_version(), columns, options, file and (file.name, file.content_key)))
    copy = _Copy(cache.entry(f"rows {recipe}"), cache.entry(f"facts {recipe}"))
    with _LOCKS.setdefault(copy.rows, threading.Lock()):
        if not (copy.rows.exists() and copy.facts.exists()):
            with replacing(copy.facts) as facts, replacing(copy.rows) as rows:
                if file is None:
                    write_no_rows(columns, rows)
                    _write_facts("", columns, Outcome(), facts, limit=0)
                else:
                    outcome = convert(file, columns, options, rows)
                    _write_facts(file.name, columns, outcome, facts, limit=len(columns))
    return copy


def _write_facts(file_name: str, columns: list[Column], outcome: Outcome, target: Path, limit: int) -> None:
    by_column = ", ".join(
        f"({literal(column.name)}, {column in outcome.unreadable}, {outcome.unreadable.get(column, 0)})"
        for column in columns
    )
    query = f"""
        select
            {literal(file_name)} as source_file,
            {outcome.rows_read}::bigint as rows_read,
            {outcome.rows_skipped}::bigint as rows_skipped,
            column_name,
            is_present,
            unreadable::bigint as unreadable_values
        from (values {by_column}) as by_column(column_name, is_present, unreadable)
        limit {limit}
    """
    with cursor() as database:
        write_parquet(database, query, target)


def _has_rows(copy: _Copy) -> bool:
    with cursor() as database:
        return bool(database.execute(f"from read_parquet({exact_path(copy.rows)}) limit 1").fetchall())


@remembered
def _reader_version() -> str:
    """Changes with this package's code, so that an upgrade never reuses an older reading."""
    modules = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(module.read_bytes() for module in modules)).hexdigest()
