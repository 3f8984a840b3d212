"""A stamp of all that a build depends on. While it stays the same, another build would give the same marts."""

import hashlib
import os
import re
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

import yaml

from riskmart.sources.folders import files_in

# How `riskmart build` hands the stamp to the publish step.
STAMP_VARIABLE = "RISKMART_INPUT_STAMP"
# These say where and how to build, not what.
NOT_INPUTS = {STAMP_VARIABLE} | {f"RISKMART_{name}" for name in ("HOME", "DATA", "PROJECT", "REPLACE", "MEMORY_LIMIT")}
PROJECT_PARTS = ("models", "macros", "seeds", "snapshots", "dbt_packages")


def input_stamp(project: Path, data: Path) -> str | None:
    """None if something cannot be read. The build will say what."""
    try:
        sources = {str(file.relative_to(project)): file.read_bytes() for file in _project_files(project)}
        words = set(re.findall(r"\w+", b" ".join(sources.values()).decode(errors="replace").lower()))
        code = [file.read_bytes() for file in sorted(Path(__file__).parents[1].rglob("*.py"))]
        # Only folders that the project could name, since the data folder may hold much else.
        named = [entry for entry in sorted(data.iterdir()) if _is_named(entry, words)]
        raw = [_identity(file) for entry in named for file in files_in(entry)]
    except (OSError, ValueError, TypeError, AttributeError, yaml.YAMLError):
        return None
    settings = sorted(item for item in os.environ.items() if _is_setting(item[0], sources))
    libraries = [version(name) for name in ("dbt-core", "dbt-duckdb", "duckdb", "pyreadstat")]
    return hashlib.sha256(repr((sources, code, raw, settings, libraries)).encode()).hexdigest()


def _project_files(project: Path) -> Iterator[Path]:
    settings = yaml.safe_load((project / "dbt_project.yml").read_bytes())
    named = [path for key, paths in settings.items() if key.endswith("-paths") for path in paths]
    for part in sorted({"dbt_project.yml", "profiles.yml", *PROJECT_PARTS, *named}):
        if (project / part).exists():
            yield from files_in(project / part)


def _is_named(entry: Path, words: set[str]) -> bool:
    return not entry.name.startswith(".") and set(re.findall(r"\w+", entry.name.lower())) <= words


def _identity(file: Path) -> tuple[str, int, int, int]:
    """A copy can keep a file's size and time of modification, but not the time of its last change of status."""
    status = file.stat()
    return str(file), status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _is_setting(name: str, sources: dict[str, bytes]) -> bool:
    read = re.compile(rb"env_var\(\s*['\"]" + re.escape(os.fsencode(name)) + rb"['\"]")
    is_read = any(read.search(text) for text in sources.values() if b"env_var" in text)
    return name not in NOT_INPUTS and (name.startswith(("RISKMART_", "DBT_")) or is_read)
