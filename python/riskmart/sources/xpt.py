"""Reading SAS transport files, and refusing the damaged ones that pyreadstat would accept."""

from pathlib import Path

import pyarrow as pa
import pyreadstat

from riskmart.errors import InputError

RECORD_BYTES = 80
ROWS_HEADER = b"HEADER RECORD*******OBS"


def read_xpt(path: Path) -> pa.Table:
    content = path.read_bytes()
    _check_start(path, content)
    cut_short = InputError(f"{path} is cut short (truncated). Download it again.")
    if len(content) % RECORD_BYTES or ROWS_HEADER not in content:
        raise cut_short
    try:
        # A few of CDC's files hold bytes that are not UTF-8.
        frame, meta = pyreadstat.read_xport(path, encoding="latin1", disable_datetime_conversion=True)
    except pyreadstat.ReadstatError as error:
        raise InputError(f"{path} is damaged ({error}). Download it again.") from error
    rows_end = content.index(ROWS_HEADER) + RECORD_BYTES + len(frame) * sum(meta.variable_storage_width.values())
    # Only blank padding may follow the last whole row.
    if frame.empty or content[rows_end:].strip(b" "):
        raise cut_short
    return pa.Table.from_pandas(frame, preserve_index=False)


def _check_start(path: Path, content: bytes) -> None:
    start = content[:200]
    if start.startswith(b"HEADER RECORD*******LIB"):
        return
    if start.startswith(b"version https://git-lfs"):
        raise InputError(f"{path} is a Git LFS pointer, not the data. Run `git lfs pull`, or download it again.")
    if b"<html" in start.lower() or b"<!doctype" in start.lower():
        raise InputError(f"{path} is an HTML page, which CDC sends for a wrong address. Download it again.")
    raise InputError(f"{path} is {'not a SAS transport (XPT) file' if start else 'empty'}. Download it again.")
