"""Opening a delimited text file: finding its header, and explaining why DuckDB cannot parse it."""

import codecs
import csv
import gzip
import re
import zlib
from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path

from riskmart.errors import InputError
from riskmart.sources.tables.declaration import Column
from riskmart.sources.tables.engine import Scan, exact_path
from riskmart.sql import literal

MAX_LINE_BYTES = 1_000_000
MAX_COLUMNS = 2_000
HEADER_SEARCH_LINES = 50

_DELIMITERS = ",\t;|"
_TOO_LONG = f"a line is over the limit of {MAX_LINE_BYTES:,} bytes. Close its quote, or drop long columns."
_BROKEN_GZIP = "it is cut off, or is not gzip. Copy it again."


def scan_delimited(path: Path, columns: list[Column]) -> Scan:
    """Describe a UTF-8 file to DuckDB in full, as its sniffer may skip rows that it finds odd."""
    with closing(_lines(path, "utf-8")) as all_lines:
        lines = list(islice(all_lines, HEADER_SEARCH_LINES))
    if not any(line.strip() for line in lines):
        raise InputError("it is empty. Export it again with its header, or remove it.")

    rows = {delimiter: _split(lines, delimiter) for delimiter in _DELIMITERS}
    delimiter, title_rows = _find_header(rows, columns)
    header, *body = rows[delimiter][title_rows:]
    header = _fit_to_rows(header, [row for row in body if any(field.strip() for field in row)], lines)
    check_width(header)

    fields = ", ".join(f"c{position}: 'varchar'" for position in range(len(header)))
    # DuckDB forgives a surplus field that is null, which would hide a shifted row. So nothing is null.
    relation = f"""read_csv(
        {exact_path(path)}, columns = {{{fields}}}, delim = {literal(delimiter)}, quote = '"', escape = '"',
        skip = {title_rows}, header = true, nullstr = chr(1), auto_detect = false, strict_mode = true,
        compression = '{"gzip" if _is_gzip(path) else "none"}', max_line_size = {MAX_LINE_BYTES},
        buffer_size = {8 * MAX_LINE_BYTES}, hive_partitioning = false
    )"""
    return Scan(relation, header, ["VARCHAR"] * len(header), delimiter)


def write_plain_copy(path: Path, encoding: str, copy: Path) -> None:
    """Copy as UTF-8 with one kind of line end and truly empty blank lines, which is all DuckDB takes."""
    with copy.open("w", encoding="utf-8", newline="") as output:
        for line in _lines(path, encoding):
            output.write(line if line.strip(_DELIMITERS + " \n\x1a") else "\n")


def check_width(header: Sequence[str]) -> None:
    if len(header) > MAX_COLUMNS:
        raise InputError(f"it has {len(header):,} columns, over the limit of {MAX_COLUMNS:,}. Drop some.")


def explain(duckdb_message: str) -> str:
    """The cause and the cure in our own words, since DuckDB's message quotes a patient's row."""
    line = re.search(r"CSV Error on Line: (\d+)", duckdb_message)
    place = f"line {line[1]}" if line else "a line"
    if fields := re.search(r"Expected Number of Columns: (\d+) Found: (\d+)", duckdb_message):
        if int(fields[2]) > int(fields[1]):
            return f"{place} has more fields than the header. Quote values that hold the delimiter."
        return (
            f"{place} has {fields[2]} of the header's {fields[1]} fields. "
            "Remove it if it is a note, and copy the file again if it is cut off."
        )
    if "line size" in duckdb_message.lower():
        return _TOO_LONG
    return (
        f"{place} has a quote that is not closed, or not doubled inside a value. Export the file again as standard CSV."
    )


def _lines(path: Path, encoding: str) -> Generator[str, None, None]:
    opener = gzip.open if _is_gzip(path) else open
    try:
        with opener(path, "rb") as content:
            if encoding != "utf-8" and content.read(3) == codecs.BOM_UTF8:
                raise UnicodeError
        with opener(path, "rt", encoding="utf-8-sig" if encoding == "utf-8" else encoding) as text:
            while line := text.readline(MAX_LINE_BYTES + 1):
                if "\0" in line:
                    raise UnicodeError
                if len(line) > MAX_LINE_BYTES:
                    raise InputError(_TOO_LONG)
                yield line
    except UnicodeError:
        raise InputError(
            f"it is not {encoding.upper()} text. Save it as CSV in UTF-8, or set RISKMART_ENCODING to the "
            "encoding of your files, such as cp1252 or utf-16."
        ) from None
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise InputError(_BROKEN_GZIP) from None


def _is_gzip(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def _split(lines: list[str], delimiter: str) -> list[list[str]]:
    rows: list[list[str]] = []
    # The csv module stops at a very long field. The rows before it are enough.
    with suppress(csv.Error):
        rows.extend(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    return rows or [[]]


def _find_header(rows: dict[str, list[list[str]]], columns: list[Column]) -> tuple[str, int]:
    """The delimiter and the row that name the most columns, the earliest among equals."""
    best, most_named = (_DELIMITERS[0], 0), 0
    for index in range(HEADER_SEARCH_LINES):
        for delimiter, split in rows.items():
            row = split[index][: MAX_COLUMNS + 1] if index < len(split) else []
            named = [column for column in columns if column.positions_in(row)]
            if len(named) > most_named:
                best, most_named = (delimiter, index), len(named)
        if most_named == len(columns):
            break
    return best


def _fit_to_rows(header: list[str], body: list[list[str]], lines: list[str]) -> list[str]:
    """Allow for the exporters whose header and rows differ by a field."""
    # The last row may be cut short where the search stopped.
    body = body[:-1] if len(lines) == HEADER_SEARCH_LINES else body
    widths = {len(row) for row in body}
    if widths == {len(header) - 1} and not header[-1].strip():
        return header[:-1]
    if widths == {len(header) + 1}:
        is_numbered = all(row[0] == str(number) for number, row in enumerate(body, start=1))
        if is_numbered and any(line.startswith('"1"') for line in lines):
            return ["", *header]  # R's write.table gives its row names no heading.
        if not any(row[-1].strip() for row in body):
            return [*header, ""]
    return header
