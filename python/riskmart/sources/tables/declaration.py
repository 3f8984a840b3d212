"""The columns that a source asks for, such as `patient_id=PatientGuid id required, birth_year integer`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from riskmart.errors import InputError

SQL_TYPES = {
    "id": "varchar",
    "code": "varchar",
    "text": "varchar",
    "integer": "integer",
    "number": "double",
    "flag": "boolean",
    "date": "date",
    "sex": "varchar",
}

_COLUMN = re.compile(
    rf"(?P<name>\w+)(?P<headers>[=|]\w+(\|\w+)*)? (?P<kind>{'|'.join(SQL_TYPES)})"
    r"(?P<options>( required| strict)*)"
)


@dataclass(frozen=True)
class Column:
    name: str
    headers: tuple[str, ...]
    kind: str
    is_required: bool
    is_strict: bool

    def positions_in(self, header: Sequence[str]) -> list[int]:
        """Where the first of this column's names that the header holds is. Several if it is repeated."""
        keys = [_key(name) for name in header]
        for wanted in map(_key, self.headers):
            if wanted in keys:
                return [position for position, key in enumerate(keys) if key == wanted]
        return []


def parse_columns(declaration: str) -> list[Column]:
    columns = [_parse_column(part) for part in declaration.split(",") if part.strip()]
    names = [column.name.lower() for column in columns]
    if not names or len({*names, "source_file"}) <= len(names):
        raise ValueError(f"Declare one column or more, each once, and none as source_file: {declaration}")
    return columns


def locate(columns: list[Column], header: Sequence[str]) -> dict[Column, int]:
    """The position of each column that the header holds."""
    found = {column: positions for column in columns if (positions := column.positions_in(header))}
    missing = [" or ".join(c.headers) for c in columns if c.is_required and c not in found]
    if missing:
        raise InputError(f"its header has no column {', and no '.join(missing)}. Add or rename it.")
    if not found:
        raise InputError(f"it has no header that names a column such as {columns[0].headers[0]}. Add one.")
    for positions in found.values():
        if len(positions) > 1:
            raise InputError(f"its header has column {header[positions[0]]} twice. Remove or rename one.")
    return {column: positions[0] for column, positions in found.items()}


def _parse_column(text: str) -> Column:
    match = _COLUMN.fullmatch(re.sub(r" ?([=|]) ?", r"\1", " ".join(text.split())))
    if not match:
        raise ValueError(
            f"Cannot understand the column {text.strip()!r}. Write NAME[=HEADER][|HEADER...] KIND "
            f"[required] [strict], where KIND is one of {', '.join(SQL_TYPES)}."
        )
    headers = (match["name"] + (match["headers"] or "")).split("=")[-1].split("|")
    options = match["options"].split()
    return Column(match["name"], tuple(headers), match["kind"], "required" in options, "strict" in options)


def _key(header_name: str) -> str:
    return re.sub(r"[\s_.\-\ufeff]", "", header_name).casefold()
