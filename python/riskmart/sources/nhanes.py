"""Finding CDC's NHANES files and handing them to dbt as Parquet."""

import csv
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from riskmart.child import call_in_child
from riskmart.errors import InputError
from riskmart.files import replacing
from riskmart.sources.cache import Cache
from riskmart.sources.folders import source_files
from riskmart.sources.nhanes_cells import SCHEMA, write_cells

CELLS_FORMAT = "nhanes cells 1"
# Below this, starting more processes costs more than it saves.
PARALLEL_BYTES = 50_000_000
MOST_PROCESSES = 4


def read_seed(project: Path, name: str) -> list[dict[str, str]]:
    with (project / "seeds" / "nhanes" / f"{name}.csv").open(encoding="utf-8-sig", newline="") as seed:
        return list(csv.DictReader(seed))


def published_files(project: Path) -> dict[tuple[str, str], str]:
    """CDC's name, less the extension, for each cycle and component in the seeds."""
    files = read_seed(project, "nhanes_files")
    return {
        (cycle["cycle"], file["component"]): cycle["file_prefix"] + file["file_stem"] + cycle["file_suffix"]
        for cycle in read_seed(project, "nhanes_cycles")
        for file in files
        if cycle["letter"] in file["cycles"]
    }


def list_files(data: Path, source: str, cache: Cache) -> list[Path]:
    """One Parquet file with a row for each XPT or Parquet file found."""
    found = find_files(data, source)
    listing = {"file": list(found), "file_name": [path.name for path in found.values()]}
    schema = pa.schema({"file": pa.string(), "file_name": pa.string()})
    return [_write(pa.table(listing, schema=schema), cache.entry("nhanes files"))]


def read_cells(data: Path, source: str, project: Path, cache: Cache) -> list[Path]:
    """The cells of each file that the seeds name. Only files that are new or changed are parsed."""
    wanted = set(published_files(project).values())
    raw_files = [path for name, path in find_files(data, source).items() if name in wanted]
    if not raw_files:
        return [_write(SCHEMA.empty_table(), cache.entry(CELLS_FORMAT))]
    with ThreadPoolExecutor() as threads:
        copies = list(threads.map(lambda path: cache.entry(CELLS_FORMAT + path.stem.upper(), path), raw_files))
    _convert({raw: copy for raw, copy in zip(raw_files, copies, strict=True) if not copy.exists()})
    return copies


def find_files(data: Path, source: str) -> dict[str, Path]:
    """The source's XPT and Parquet files, by CDC's name."""
    found: dict[str, Path] = {}
    for path in source_files(data, source):
        name = path.stem.upper()
        if path.suffix.lower() in (".xpt", ".parquet") and found.setdefault(name, path) != path:
            raise InputError(f"There are two files for {name}: {found[name]} and {path}. Remove one.")
    return found


def _convert(copies: dict[Path, Path]) -> None:
    largest_first = sorted(copies, key=lambda raw: raw.stat().st_size, reverse=True)
    jobs = [(str(raw), str(copies[raw])) for raw in largest_first]
    if sum(raw.stat().st_size for raw in copies) < PARALLEL_BYTES:
        write_cells(jobs)
        return
    # pyreadstat holds the interpreter's lock, so threads alone would not help.
    count = min(os.cpu_count() or 1, MOST_PROCESSES)
    with ThreadPoolExecutor(count) as threads:
        list(threads.map(lambda first: call_in_child(write_cells, jobs[first::count]), range(count)))


def _write(table: pa.Table, path: Path) -> Path:
    with replacing(path) as draft:
        pq.write_table(table, draft)
    return path
