"""Reading SAS transport files, and refusing the damaged ones that pyreadstat would accept."""

from pathlib import Path
from typing import Any

import pyarrow as pa
import pyreadstat

from riskmart.errors import InputError

RECORD_BYTES = 80
ROWS_HEADER = b"HEADER RECORD*******OBS"


def read_xpt(path: Path) -> pa.Table:
    check_xpt(path)
    frame, _ = _parse(path)
    return pa.Table.from_pandas(frame, preserve_index=False, nthreads=1)


def check_xpt(path: Path) -> None:
    """Refuse a file that is not whole, without parsing its rows."""
    content = path.read_bytes()
    _check_start(path, content)
    cut_short = InputError(f"{path} is cut short (truncated). Download it again.")
    if len(content) % RECORD_BYTES or ROWS_HEADER not in content:
        raise cut_short
    _, meta = _parse(path, metadataonly=True, output_format="dict")
    row_bytes = sum(meta.variable_storage_width.values())
    rows, spare = divmod(len(content) - content.index(ROWS_HEADER) - RECORD_BYTES, row_bytes or len(content))
    # Only blank padding may follow the last whole row.
    if rows < 1 or content[len(content) - spare :].strip(b" "):
        raise cut_short


def _parse(path: Path, **options: Any) -> tuple[Any, Any]:
    try:
        # A few of CDC's files hold bytes that are not UTF-8.
        return pyreadstat.read_xport(path, encoding="latin1", disable_datetime_conversion=True, **options)
    except pyreadstat.ReadstatError as error:
        raise InputError(f"{path} is damaged ({error}). Download it again.") from error


def _check_start(path: Path, content: bytes) -> None:
    start = content[:200]
    if start.startswith(b"HEADER RECORD*******LIB"):
        return
    if start.startswith(b"version https://git-lfs"):
        raise InputError(f"{path} is a Git LFS pointer, not the data. Run `git lfs pull`, or download it again.")
    if b"<html" in start.lower() or b"<!doctype" in start.lower():
        raise InputError(f"{path} is an HTML page, which CDC sends for a wrong address. Download it again.")
    raise InputError(f"{path} is {'not a SAS transport (XPT) file' if start else 'empty'}. Download it again.")
