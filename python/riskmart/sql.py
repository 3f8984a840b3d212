"""Quoting, so that names and users' text stay text inside SQL."""

import glob
from collections.abc import Iterable
from pathlib import Path


def literal(value: str | Path) -> str:
    return "'" + str(value).replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal_glob(path: Path) -> str:
    """The pattern that matches this path alone, for DuckDB's readers, which take every path as a pattern."""
    return glob.escape(str(path))


def file_list(paths: Iterable[Path]) -> str:
    return "[" + ", ".join(literal(literal_glob(path)) for path in paths) + "]"
