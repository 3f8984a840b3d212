"""SQL that turns a field into a value of its column's kind, or into null where it cannot be read."""

import re
from dataclasses import dataclass

from riskmart.sources.tables.declaration import SQL_TYPES, Column
from riskmart.sql import literal

# Text is matched in its own letter case, as Na is sodium and None can be an answer.
_MISSING_TEXT = ["", "NULL", "Null", "null", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", r"\N"]
_MISSING_VALUE = sorted({marker.lower() for marker in _MISSING_TEXT} | {"none", "nat", ".", "-", "?"})
_UNKNOWN_SEX = ["u", "unk", "unknown", "o", "other", "x", "i", "intersex", "indeterminate", "not stated"]
_FLAGS = {"true": ["1", "1.0", "true", "t", "yes", "y"], "false": ["0", "0.0", "false", "f", "no", "n"]}
_SEXES = {"'male'": ["m", "male", "man"], "'female'": ["f", "female", "woman"]}

EXCEL_EXPONENT = r"\d([.,]\d+)?[eE]\+\d+"
TOTAL_LABEL = "(?i)(grand |sub)?totals?:?"
_TIME = r"[T ,:]+\d{1,2}:\d\d(:\d\d([.,:]\d+)?)? ?([AaPp][Mm])? ?(Z|UTC|GMT|[+-]\d\d(:?\d\d)?)?$"
_WEEKDAY = r"(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? "
_NAMED_MONTHS = ["%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d%b%Y", "%Y %b %d"]
_DAY_AND_MONTH = {"dmy": "%d %m", "mdy": "%m %d"}

_WHOLE_TYPES = {sign + size for sign in ("", "U") for size in ("TINYINT", "SMALLINT", "INTEGER", "BIGINT")}


@dataclass(frozen=True)
class Field:
    """A declared column in one file. A convention is a decimal mark, or an order of day and month."""

    column: Column
    heading: str
    raw: str
    raw_type: str
    date_order: str | None

    @property
    def text(self) -> str:
        return self.raw if self._is_text else f"cast({self.raw} as varchar)"

    @property
    def trimmed(self) -> str:
        return rf"regexp_replace({self.text}, '^[\s\x{{a0}}]+|[\s\x{{a0}}]+$', '', 'g')"

    @property
    def is_float(self) -> bool:
        return self.raw_type.startswith(("FLOAT", "DOUBLE", "DECIMAL"))

    @property
    def conventions(self) -> tuple[str, ...]:
        """The two ways to read this field, where only its values can say which is right."""
        if self.raw_type != "VARCHAR":
            return ()
        if self.column.kind in ("integer", "number"):
            return ".", ","
        return ("dmy", "mdy") if self.column.kind == "date" and not self.date_order else ()

    def value(self, convention: str | None = None, unreadable: str = "null") -> str:
        """The typed value. With no convention, a value that needs one is unreadable."""
        is_plain, plain_value = self._shortcut(convention)
        return f"""case
            when {is_plain} then {plain_value}
            when {self.raw} is null or {self.text} = '' or {self.text} = 'NULL' then null
            when {self.is_missing} then null
            else coalesce({self._read(convention)}, {unreadable})
        end::{SQL_TYPES[self.column.kind]}"""

    @property
    def is_missing(self) -> str:
        if self.column.kind in ("id", "code", "text"):
            return f"({self.raw} is null or {_among(self.trimmed, _MISSING_TEXT)})"
        markers = _MISSING_VALUE + (_UNKNOWN_SEX if self.column.kind == "sex" else [])
        return f"({self.raw} is null or {_among(f'lower({self.trimmed})', markers)})"

    @property
    def _is_text(self) -> bool:
        return self.raw_type == "VARCHAR"

    def _shortcut(self, convention: str | None) -> tuple[str, str]:
        """A cheap test that only the usual spelling passes, never a missing marker, and the value then."""
        kind, raw, text = self.column.kind, self.raw, self.text
        is_whole = self.raw_type in _WHOLE_TYPES
        if kind in ("id", "code", "text") and is_whole:
            return f"{raw} is not null", text
        if kind == "number" and (is_whole or self.is_float):
            # Through text, a 32-bit 98.6 stays 98.6.
            return f"isfinite({raw})", f"{text if self.raw_type == 'FLOAT' else raw}::double"
        if kind == "integer" and is_whole:
            return f"try_cast({raw} as integer) is not null", f"{raw}::integer"
        if kind == "date" and self.raw_type.startswith(("DATE", "TIMESTAMP")):
            moment = f"timezone('UTC', {raw})" if "ZONE" in self.raw_type else raw
            return f"isfinite({raw})", f"{moment}::date"
        match kind:
            case "id":
                return _matches(text, "[A-Z_-]*[0-9][0-9A-Z_-]*"), text
            case "code" if not self.is_float:
                return _matches(text, "[A-Za-z]*[0-9][0-9A-Za-z._-]*"), text
            case "text":
                ends = [f"ascii({end}) between 33 and 126" for end in (text, f"right({text}, 1)")]
                return " and ".join([f"strlen({text}) > {max(map(len, _MISSING_TEXT))}", *ends]), text
            case "integer" if convention != ",":
                return _matches(text, r"-?\d{1,9}(\.0)?"), f"{text}::integer"
            case "number" if convention != ",":
                return _matches(text, r"-?\d{1,20}(\.\d+)?"), f"{text}::double"
            case "flag":
                return _among(text, ["0", "1"]), f"{text} = '1'"
            case "sex":
                return _among(text, ["M", "F"]), f"if({text} = 'M', 'male', 'female')"
            case "date":
                as_date = f"try_cast({text} as date)"
                return f"{text} like '____-__-__' and {as_date} >= date '1000-01-01'", as_date
        return "false", "null"

    def _read(self, convention: str | None) -> str:
        text = self.trimmed
        match self.column.kind:
            case "text":
                return text
            case "code":
                # Stored as a number, 250.00 has already become 250.
                return "null" if self.is_float else _unless(text, EXCEL_EXPONENT, text)
            case "id":
                # pandas writes 17 as 17.0 in a column that has gaps.
                whole = rf"regexp_replace({text}, '^([1-9]\d*|0)\.0$', '\1')"
                return _unless(text, f"{EXCEL_EXPONENT}|{TOTAL_LABEL}", f"upper({whole})")
            case "flag":
                return _look_up(text, _FLAGS)
            case "sex":
                return _look_up(text, _SEXES)
            case "date":
                return _read_date(text, self.date_order or convention, short_years=bool(self.date_order))
        if convention is None and self._is_text:
            return "null"
        value = read_number(text, convention or ".")
        if self.column.kind == "integer":
            return f"case when {value} % 1 = 0 then try_cast({value} as integer) end"
        return value


def read_number(text: str, decimal_mark: str) -> str:
    groups = r"[ '\x{a0}\x{202f}" + ("," if decimal_mark == "." else ".") + "]"
    whole = rf"(\d{{1,99}}|[1-9]\d{{0,2}}({groups}\d{{3}}){{1,9}})"
    pattern = rf"[+-]?({whole}([{decimal_mark}]\d*)?|[{decimal_mark}]\d+)([eE][+-]?0?\d\d?)?"
    digits = f"replace(regexp_replace({text}, {literal(groups)}, '', 'g'), ',', '.')"
    return f"case when {_matches(text, pattern)} then try_cast({digits} as double) end"


def _read_date(text: str, order: str | None, short_years: bool) -> str:
    """The day as written, whatever time and zone follow it."""
    day = f"regexp_replace(regexp_replace({text}, '{_TIME}', ''), '{_WEEKDAY}', '')"
    parts = f"regexp_replace({day}, '[-/., ]+', ' ', 'g')"
    formats = {r"[1-9]\d{3} \d\d? \d\d?": ["%Y %m %d"], r"(19|20)\d{6}": ["%Y%m%d"]}
    if order:
        formats[r"\d\d? \d\d? [1-9]\d{3}"] = [f"{_DAY_AND_MONTH[order]} %Y"]
    if order and short_years:
        formats[r"\d\d? \w+ \d\d"] = [f"{_DAY_AND_MONTH[order]} %y", "%d %b %y"]
    formats[r".*[A-Za-z].*[1-9]\d{3}|[1-9]\d{3} [A-Za-z]+ \d\d?"] = _NAMED_MONTHS
    # strptime alone would take 11 for the year 11.
    branches = " ".join(
        f"when {_matches('parts', shape)} then try_strptime(parts, {spellings})::date"
        for shape, spellings in formats.items()
    )
    # A lambda names the parts, so that they are worked out once.
    return f"list_transform([{parts}], lambda parts: case {branches} end)[1]"


def _unless(text: str, pattern: str, value: str) -> str:
    return f"case when not {_matches(text, pattern)} then {value} end"


def _look_up(text: str, spellings: dict[str, list[str]]) -> str:
    branches = (f"when {_among(f'lower({text})', words)} then {value}" for value, words in spellings.items())
    return f"case {' '.join(branches)} end"


def _matches(text: str, pattern: str) -> str:
    return f"regexp_full_match({text}, {literal(pattern)})"


def _among(text: str, words: list[str]) -> str:
    # Not `in`: DuckDB turns a long list into a join, which it runs for every row, whatever the case.
    return _matches(text, "|".join(map(re.escape, words)))
