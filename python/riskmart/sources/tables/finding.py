"""Choosing the files that make up one table."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from riskmart.errors import InputError
from riskmart.sources.cache import Cache
from riskmart.sources.folders import source_files

_EXTENSION = re.compile(r"(\.(csv|tsv|txt))+(\.gz)?$|\.parquet$", re.IGNORECASE)


@dataclass(frozen=True)
class TableFile:
    path: Path
    name: str
    """The path inside the source's folder."""
    content_key: str


def find_files(data: Path, source: str, pattern: str, cache: Cache) -> list[TableFile]:
    by_stem: dict[tuple[Path, str], Path] = {}
    for path in source_files(data, source):
        stem = _EXTENSION.sub("", path.name)
        if stem == path.name or not re.fullmatch(pattern, stem, re.IGNORECASE):
            continue
        twin = by_stem.setdefault((path.parent, stem.lower()), path)
        if twin != path:
            raise saved_twice(twin, path)
    with ThreadPoolExecutor() as threads:
        keys = list(threads.map(lambda path: _content_key(cache, path, _version(path)), by_stem.values()))
    files: dict[tuple[str, str], TableFile] = {}
    for path, key in zip(by_stem.values(), keys, strict=True):
        # Kaggle ships the same look-up in two folders. Such a copy is read once.
        files.setdefault((path.name.lower(), key), TableFile(path, "/".join(path.relative_to(data).parts[1:]), key))
    return list(files.values())


def saved_twice(first: Path, second: Path) -> InputError:
    return InputError(f"{first} and {second} are one table saved twice, so its rows would count twice. Remove one.")


def _version(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError as error:
        raise InputError(f"{path} cannot be opened: {error.strerror}.") from error
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


@lru_cache(maxsize=4096)
def _content_key(cache: Cache, path: Path, version: tuple[int, ...]) -> str:
    """Remembered, since one build asks for a table several times and hashing gigabytes takes seconds."""
    return cache.entry("content", path).stem
