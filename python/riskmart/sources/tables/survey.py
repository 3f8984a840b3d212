"""Looking over a file that is not plain, to settle how each column is read, or to refuse it."""

import re
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from riskmart.errors import InputError
from riskmart.sources.tables.values import EXCEL_EXPONENT, TOTAL_LABEL, Field, read_number

_EXAMPLE_LENGTH = 32
_EXPECTED = {
    "integer": "a whole number",
    "number": "a number",
    "flag": "1, 0, true, false, yes or no",
    "sex": "male, female, M, F or U",
    "date": "a date such as 2016-01-31",
}


@dataclass(frozen=True)
class Clues:
    """Example values that bear on a field's convention."""

    only_under: dict[str, str]
    """For each convention, a value that the other cannot read."""
    ambiguous: str | None


def settle_conventions(
    database: DuckDBPyConnection, rows: str, fields: list[Field], delimiter: str | None
) -> dict[Field, str | None]:
    clues = _gather_clues(database, rows, [field for field in fields if field.conventions])
    shown_in_file = {convention for found in clues.values() for convention in found.only_under}
    return {
        field: _settle(field, clues[field], shown_in_file, delimiter) if field in clues else None for field in fields
    }


def count_unreadable(database: DuckDBPyConnection, rows: str, conventions: dict[Field, str | None]) -> dict[Field, int]:
    """How many values of each field will be blanked. Refuses a field where blanking would mislead."""
    tallies = []
    for field, convention in conventions.items():
        value = field.value(convention)
        unreadable = f"case when {value} is null then if({field.is_missing}, null, {field.trimmed}) end"
        tallies.append(f"(count({value}), count({unreadable}), min({unreadable}))")
    results = database.execute(f"select {', '.join(tallies)} from {rows}").fetchall()[0]
    counts = {}
    for field, (readable, blanked, example) in zip(conventions, results, strict=True):
        if blanked:
            _check_blanking(field, readable, blanked, example)
        counts[field] = blanked
    return counts


def _gather_clues(database: DuckDBPyConnection, rows: str, fields: list[Field]) -> dict[Field, Clues]:
    if not fields:
        return {}
    readings, examples = [], []
    for index, field in enumerate(fields):
        first, second = f"first_{index}", f"second_{index}"
        for alias, convention in zip((first, second), field.conventions, strict=True):
            is_date = field.column.kind == "date"
            reading = field.value(convention) if is_date else read_number(field.trimmed, convention)
            readings.append(f"{reading} as {alias}")
        conditions = (
            f"{first} is not null and {second} is null",
            f"{second} is not null and {first} is null",
            f"{first} != {second}",
        )
        # An ambiguous number with a comma says more than one with a point, so it is preferred.
        rank = f"(not contains({field.raw}, ','), {field.raw})"
        examples.append([f"min(case when {condition} then {rank} end)[2]" for condition in conditions])
    selected = ", ".join(f"[{', '.join(three)}]" for three in examples)
    query = f"select {selected} from (select *, {', '.join(readings)} from {rows})"
    return {
        field: Clues({c: v for c, v in zip(field.conventions, only, strict=True) if v}, ambiguous)
        for field, (*only, ambiguous) in zip(fields, database.execute(query).fetchall()[0], strict=True)
    }


def _settle(field: Field, clues: Clues, shown_in_file: set[str], delimiter: str | None) -> str:
    is_date = field.column.kind == "date"
    if len(clues.only_under) == 2:
        examples = " and ".join(map(_shown, clues.only_under.values()))
        mixed = "day-first and month-first dates" if is_date else "decimal points and decimal commas"
        raise InputError(f"column {field.heading} mixes {mixed}, such as {examples}. Write them one way.")
    candidates = set(clues.only_under) or shown_in_file.intersection(field.conventions)
    if len(candidates) == 1:
        return candidates.pop()
    if clues.ambiguous is None:
        return field.conventions[0]
    problem = f"column {field.heading} holds {_shown(clues.ambiguous)}"
    if is_date:
        raise InputError(f"{problem}, which could be day-first or month-first. Set RISKMART_DATE_ORDER to dmy or mdy.")
    # Semicolons come from the locales in which 1.234 is over a thousand.
    if "," in clues.ambiguous or delimiter == ";" or candidates:
        raise InputError(
            f"{problem}, whose mark could be a decimal mark or a thousands separator. "
            "Save the file comma-separated, with decimal points and no thousands separators."
        )
    return "."


def _check_blanking(field: Field, readable: int, blanked: int, example: str) -> None:
    column = field.column
    problem = f"column {field.heading} holds {_shown(example)}"
    if re.fullmatch(TOTAL_LABEL, example):
        raise InputError(f"{problem}, so the file has a row of totals. Remove that row.")
    if column.kind in ("id", "code"):
        lost = "digits" if re.fullmatch(EXCEL_EXPONENT, example) else "leading and trailing zeros"
        raise InputError(
            f"{problem}, which was saved as a number and so may have lost {lost}. "
            "Export it again from its source, with the column as text."
        )
    problem += f", which is not {_EXPECTED[column.kind]} ({blanked:,} of {readable + blanked:,} values)."
    if column.kind == "date":
        hint = (
            f"RISKMART_DATE_ORDER is {field.date_order}"
            if field.date_order
            else "a two-digit year needs RISKMART_DATE_ORDER set to dmy or mdy"
        )
        raise InputError(f"{problem} Correct such values; {hint}.")
    if column.is_strict:
        raise InputError(f"{problem} Correct such values.")
    if blanked > readable:
        raise InputError(f"{problem} Correct them, or check that the header names the right column.")


def _shown(value: str) -> str:
    """Cut short, since a misplaced quote can pull whole rows into one value."""
    start = re.split(r"[\r\n\t;|]|,(?=.*,)", value.strip())[0][:_EXAMPLE_LENGTH]
    return repr(start if start == value.strip() else f"{start}...")
