"""`riskmart download nhanes`: the files that the seeds name, and that are not here yet."""

import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import requests
from filelock import FileLock, Timeout

from riskmart.errors import DownloadError, InputError
from riskmart.progress import say
from riskmart.settings import project_folder
from riskmart.sources.fetch import Fetcher, ServerError
from riskmart.sources.folders import is_synthetic, source_files
from riskmart.sources.nhanes import find_files, published_files, read_seed
from riskmart.sources.xpt import check_xpt

SOURCE = "nhanes"
CDC_URL = "https://wwwn.cdc.gov/Nchs/Data/Nhanes/Public"
# After this many files in a row, a server that is down is not asked for hundreds more.
MOST_SERVER_ERRORS = 2
MOST_SHOWN = 10


def download_source(
    source: str,
    cycles: str | Sequence[str] | None,
    output: str | Path | None,
    base_url: str | None,
    retries: int,
    timeout: float,
) -> dict[str, Any]:
    if source != SOURCE:
        raise DownloadError(f"Only nhanes can be downloaded, not {source!r}. docs/download.md covers the others.")
    if retries < 0 or not 0 < timeout <= 3600:
        raise DownloadError("--retries cannot be negative, and --timeout must be above 0 and at most 3600.")
    base_url = (base_url or os.environ.get("RISKMART_NHANES_URL") or CDC_URL).rstrip("/")
    if not re.match("https?://[^/]", base_url, re.IGNORECASE):
        raise DownloadError(f"The base URL {base_url!r} must start with http:// or https://.")
    data = Path(output or os.environ.get("RISKMART_DATA") or "data").resolve()
    wanted = _wanted(cycles, base_url, data)
    if data.is_dir() and is_synthetic(data, SOURCE):
        raise DownloadError(f"{data} holds synthetic NHANES files. Give real ones another folder, with --output.")
    is_new = not data.exists()
    (data / SOURCE).mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(data / SOURCE / ".download.lock", blocking=False), requests.Session() as session:
            needed = _needed(wanted, data)
            _fetch_all(Fetcher(session, retries, timeout), needed)
    except Timeout as error:
        raise DownloadError(f"Another download is writing to {data}. Wait for it to end.") from error
    except (DownloadError, KeyboardInterrupt):
        # An empty data/ would take the sample's place in the next build.
        if is_new and not any(source_files(data, entry.name.lower()) for entry in data.iterdir()):
            shutil.rmtree(data)
        raise
    return {
        "data": str(data),
        "downloaded": len(needed),
        "skipped": len(wanted) - len(needed),
        "bytes": sum(path.stat().st_size for path in needed.values()),
    }


def _wanted(cycles: str | Sequence[str] | None, base_url: str, data: Path) -> dict[str, Path]:
    """Each file's place, by its address."""
    project = project_folder()
    first_years = {row["cycle"]: row["cycle_start"] for row in read_seed(project, "nhanes_cycles")}
    named = first_years if cycles is None else [cycles] if isinstance(cycles, str) else cycles
    chosen = {cycle for text in named for cycle in str(text).replace(",", " ").split()}
    if not chosen or chosen - first_years.keys():
        unknown = min(chosen - first_years.keys(), default="")
        raise DownloadError(f"There is no cycle {unknown!r}. Choose from: {', '.join(first_years)}.")
    return {
        f"{base_url}/{first_years[cycle]}/DataFiles/{name}.xpt": data / SOURCE / cycle / f"{name}.xpt"
        for (cycle, _), name in published_files(project).items()
        if cycle in chosen
    }


def _needed(wanted: dict[str, Path], data: Path) -> dict[str, Path]:
    """A file counts wherever the build would find it, and a damaged one is replaced where it lies."""
    held = find_files(data, SOURCE)
    places = {url: held.get(path.stem, path) for url, path in wanted.items()}
    return {url: path for url, path in places.items() if not _is_usable(path)}


def _is_usable(path: Path) -> bool:
    if not path.exists():
        return False
    try:
        if path.suffix.lower() == ".xpt":
            check_xpt(path)
    except InputError:
        say(f"{path} is damaged, and will be replaced.")
        return False
    return True


def _fetch_all(fetcher: Fetcher, needed: dict[str, Path]) -> None:
    failures, fetched, server_errors = [], 0, 0
    for number, (url, path) in enumerate(needed.items(), start=1):
        say(f"File {number} of {len(needed)}: {path.name}")
        try:
            fetcher.fetch(url, path)
            fetched, server_errors = fetched + 1, 0
        except DownloadError as error:
            say(f"{path.name}: {error}")
            failures.append(f"{url}: {error}")
            server_errors = server_errors + 1 if isinstance(error, ServerError) else 0
        if server_errors == MOST_SERVER_ERRORS:
            break
    if failures:
        summary = f"{len(needed) - fetched} of {len(needed)} files were not downloaded."
        cure = "Check the network and the base URL, then run the command again: it keeps the files that it has."
        raise DownloadError("\n".join([summary, *failures[:MOST_SHOWN], cure]))
