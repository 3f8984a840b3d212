"""Quoting, so that names and users' text stay text inside SQL."""

from pathlib import Path


def literal(value: str | Path) -> str:
    return "'" + str(value).replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
