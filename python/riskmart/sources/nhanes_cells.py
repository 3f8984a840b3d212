"""One NHANES file as Parquet with a row for each cell that is not blank.

Every file then has the same columns, so SQL can choose variables by joining to a seed.
"""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from riskmart.errors import InputError
from riskmart.files import replacing
from riskmart.sources.xpt import read_xpt

NAME = pa.dictionary(pa.int32(), pa.string())
SCHEMA = pa.schema({"file": NAME, "seqn": pa.int32(), "variable": NAME, "number": pa.float64(), "text": pa.string()})


def write_cells(jobs: list[tuple[str, str]]) -> None:
    """Each job is the path of a raw file and the path to write."""
    for raw_file, target in jobs:
        _write_file(Path(raw_file), Path(target))


def _write_file(raw_file: Path, target: Path) -> None:
    table = _read_parquet(raw_file) if raw_file.suffix.lower() == ".parquet" else read_xpt(raw_file)
    table = table.rename_columns([name.strip().upper() for name in table.column_names])
    seqn = _seqn(raw_file, table)
    parts = [
        _cells(raw_file.stem.upper(), seqn, name, column.combine_chunks())
        for name, column in zip(table.column_names, table.columns, strict=True)
    ]
    cells = pa.concat_tables(parts).unify_dictionaries().combine_chunks()
    with replacing(target) as draft:
        pq.write_table(cells, draft, use_dictionary=["file", "variable", "text"], write_statistics=False)


def _read_parquet(path: Path) -> pa.Table:
    try:
        return pq.ParquetFile(path).read()
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{path} is not a whole Parquet file. Copy it again.") from error


def _seqn(raw_file: Path, table: pa.Table) -> pa.Array:
    problem = InputError(f"{raw_file} needs a whole-number SEQN in every row. Use CDC's own file.")
    try:
        seqn = table["SEQN"].cast(pa.float64()).cast(pa.int32()).combine_chunks()
    except (KeyError, pa.ArrowException) as error:
        raise problem from error
    if seqn.null_count:
        raise problem
    return seqn


def _cells(file: str, seqn: pa.Array, variable: str, column: pa.Array) -> pa.Table:
    is_number = pa.types.is_floating(column.type) or pa.types.is_integer(column.type)
    values = column.cast(pa.float64() if is_number else pa.string())
    is_filled = pc.invert(pc.is_nan(values)) if is_number else pc.not_equal(pc.utf8_trim_whitespace(values), "")
    values = values.filter(is_filled)
    first = pa.array(np.zeros(len(values), np.int32))
    return pa.table(
        [
            pa.DictionaryArray.from_arrays(first, [file]),
            seqn.filter(is_filled),
            pa.DictionaryArray.from_arrays(first, [variable]),
            values if is_number else pa.nulls(len(values), pa.float64()),
            pa.nulls(len(values), pa.string()) if is_number else values,
        ],
        schema=SCHEMA,
    )
