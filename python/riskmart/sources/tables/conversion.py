"""Writing one raw file as typed Parquet."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import duckdb

from riskmart.errors import InputError, WarehouseError
from riskmart.sources.tables import delimited, survey
from riskmart.sources.tables.declaration import SQL_TYPES, Column, locate
from riskmart.sources.tables.engine import Scan, cursor
from riskmart.sources.tables.finding import TableFile
from riskmart.sources.tables.options import Options
from riskmart.sources.tables.parquet import scan_parquet
from riskmart.sources.tables.values import Field
from riskmart.sql import identifier, literal

_NOT_PLAIN = "riskmart: the file is not plain"
_STOP = f"error('{_NOT_PLAIN}')"
_READ_ERRORS = (duckdb.InvalidInputException, duckdb.IOException)


@dataclass(frozen=True)
class Outcome:
    rows_read: int = 0
    rows_skipped: int = 0
    unreadable: dict[Column, int] = field(default_factory=dict)
    """Has an entry for each column that the file holds."""


def convert(file: TableFile, columns: list[Column], options: Options, target: Path) -> Outcome:
    """The modules below say what is wrong with "it". This names the file."""
    reader = _convert_parquet if file.path.suffix.lower() == ".parquet" else _convert_delimited
    try:
        return reader(file, _Writer(columns, file.name, options, target))
    except InputError as error:
        raise InputError(f"{file.path}: {error}") from None


def write_no_rows(columns: list[Column], target: Path) -> None:
    with cursor() as database:
        write_parquet(database, f"select {_select_list(columns, {}, '')} limit 0", target)


def write_parquet(database: duckdb.DuckDBPyConnection, query: str, target: Path) -> int:
    statement = f"copy ({query}) to {literal(target)} (format parquet, use_tmp_file false)"
    try:
        return int(database.execute(statement).fetchall()[0][0])
    except duckdb.IOException as error:
        if target.name in str(error):  # A full disk is no fault of the raw file.
            raise WarehouseError(f"The cache in {target.parent} cannot be written: {error}") from None
        raise


@dataclass(frozen=True)
class _Writer:
    columns: list[Column]
    file_name: str
    options: Options
    target: Path

    def write(self, scan: Scan) -> Outcome:
        fields = [
            Field(column, scan.header[at].strip(), f"c{at}", scan.types[at], self.options.date_order)
            for column, at in locate(self.columns, scan.header).items()
        ]
        # With semicolons, even a plain 1.234 is in doubt.
        in_doubt = scan.delimiter == ";" and any("," in field.conventions for field in fields)
        with cursor() as database:
            if not in_doubt:
                try:
                    return self._in_one_pass(database, scan, fields)
                except duckdb.InvalidInputException as error:
                    if _NOT_PLAIN not in str(error):
                        raise
            return self._after_survey(database, scan, fields)

    def _in_one_pass(self, database: duckdb.DuckDBPyConnection, scan: Scan, fields: list[Field]) -> Outcome:
        """Stops at the first value or row that would have to be counted or judged."""
        values = {field.column: field.value(unreadable=_STOP) for field in fields}
        is_filler = _is_filler(scan, fields, [field.raw for field in fields])
        rows = f"{scan.relation} where case when {is_filler} then {_STOP} else true end"
        return Outcome(self._copy(database, values, rows), 0, dict.fromkeys(values, 0))

    def _after_survey(self, database: duckdb.DuckDBPyConnection, scan: Scan, fields: list[Field]) -> Outcome:
        is_filler = _is_filler(scan, fields, [f"c{at}" for at in range(len(scan.header))])
        rows = f"{scan.relation} where not ({is_filler})"
        conventions = survey.settle_conventions(database, rows, fields, scan.delimiter)
        unreadable = survey.count_unreadable(database, rows, conventions)
        written = self._copy(database, {f.column: f.value(conventions[f]) for f in fields}, rows)
        total = database.execute(f"select count(*) from {scan.relation}").fetchall()[0][0]
        return Outcome(written, total - written, {f.column: count for f, count in unreadable.items()})

    def _copy(self, database: duckdb.DuckDBPyConnection, values: dict[Column, str], rows: str) -> int:
        selected = _select_list(self.columns, values, self.file_name)
        return write_parquet(database, f"select {selected} from {rows}", self.target)


def _convert_parquet(file: TableFile, writer: _Writer) -> Outcome:
    try:
        return writer.write(scan_parquet(file.path))
    except (duckdb.OutOfMemoryException, duckdb.InterruptException):
        raise
    except duckdb.Error:
        raise InputError("it is cut off or damaged, or is not Parquet. Copy or export it again.") from None


def _convert_delimited(file: TableFile, writer: _Writer) -> Outcome:
    encoding = writer.options.encoding
    if encoding == "utf-8":
        with suppress(*_READ_ERRORS):
            return writer.write(delimited.scan_delimited(file.path, writer.columns))
    # Making the copy cures mixed line ends, and finds bad encodings and broken gzip.
    copy = writer.target.with_suffix(".text")
    try:
        delimited.write_plain_copy(file.path, encoding, copy)
        return writer.write(delimited.scan_delimited(copy, writer.columns))
    except _READ_ERRORS as error:
        raise InputError(delimited.explain(str(error))) from None
    finally:
        copy.unlink(missing_ok=True)


def _select_list(columns: list[Column], values: dict[Column, str], file_name: str) -> str:
    typed = [f"({values.get(c, 'null')})::{SQL_TYPES[c.kind]} as {identifier(c.name)}" for c in columns]
    return ", ".join([*typed, f"{literal(file_name)} as source_file"])


def _is_filler(scan: Scan, fields: list[Field], raw_columns: list[str]) -> str:
    """Whether a row is empty in the given columns, or repeats the header, as where files were joined."""
    if scan.delimiter is None:
        return "false"
    is_empty = f"trim(concat({', '.join(raw_columns)})) = ''"
    is_header = " and ".join(f"contains({field.raw}, {literal(field.heading)})" for field in fields)
    is_whole_heading = " and ".join(f"trim({field.raw}, ' \"\ufeff') = {literal(field.heading)}" for field in fields)
    return f"""case
        when ascii({fields[0].raw}) <= 32 then {is_empty}
        when {is_header} then {is_whole_heading}
        else false
    end"""
