"""Results on stdout, as text or as one JSON document."""

import json
import math
from collections.abc import Sequence
from decimal import Decimal
from typing import Any


def show(result: dict[str, Any], as_json: bool) -> None:
    """Plain values go one a line, and lists of records become tables."""
    if as_json:
        print(json.dumps(_plain(result), default=str))
        return
    for name, value in result.items():
        if not isinstance(value, list):
            print(f"{name}: {_cell(value)}")
    for name, records in result.items():
        if isinstance(records, list) and records:
            print(f"\n{name}:")
            show_rows(list(records[0]), [list(record.values()) for record in records], as_json=False)


def show_rows(columns: list[str], rows: Sequence[Sequence[Any]], as_json: bool) -> None:
    if as_json:
        names = [name if name not in columns[:i] else f"{name}_{i + 1}" for i, name in enumerate(columns)]
        print(json.dumps([dict(zip(names, _plain(row), strict=True)) for row in rows], default=str))
        return
    lines = [columns, *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip())


def _cell(value: Any) -> str:
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, float):
        return f"{value:.6g}" if abs(value) < 1e5 else f"{value:.0f}"
    # A newline or an escape sequence in the data must not act on the terminal.
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in str(value))


def _plain(value: Any) -> Any:
    """JSON has no NaN, infinity or decimal."""
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    return value
