"""Reading a task's two marts as a FeatureMatrix."""

from collections.abc import Iterator
from dataclasses import dataclass

import duckdb
import numpy as np
import pandas as pd
from scipy import sparse

from riskmart.errors import TaskError
from riskmart.estimators.matrix import FeatureMatrix, check_dense_size
from riskmart.sql import identifier, literal
from riskmart.training.tasks import Task

# A rarer code teaches nothing, and its name in a stored run could point to a patient.
MIN_PATIENTS_PER_CODE = 5
MOST_CODES = 1_000_000
SAME_KEY = "keys.patient_id = mart.patient_id and keys.index_date is not distinct from mart.index_date"


@dataclass(frozen=True)
class Layout:
    """The columns of a run's matrix, so that any patients can be read into the same ones."""

    numbers: list[str]
    categories: list[str]
    # Each code column, with the feature that it comes from. A category's columns are named `feature=level`.
    codes: dict[str, str]

    @property
    def features(self) -> list[str]:
        """The catalog's feature behind each column."""
        return self.numbers + list(self.codes.values())


def learn_layout(
    connection: duckdb.DuckDBPyConnection, task: Task, features: dict[str, str], keys: pd.DataFrame
) -> Layout:
    """`features` gives each feature's mart, and `keys` are the training rows."""
    types = _column_types(connection, task)
    columns = [feature for feature, mart in features.items() if mart == "patients"]
    if absent := [name for name in columns if name not in types]:
        raise TaskError(f"The feature catalog lists {', '.join(absent)}, which {task.patients} lacks. Correct it.")
    categories = [name for name in columns if types[name].startswith(("VARCHAR", "ENUM"))]
    _register_keys(connection, task, keys)
    common = connection.execute(f"""
        select code, feature from ({_code_cells(task, categories)})
        group by code, feature having count(*) >= {MIN_PATIENTS_PER_CODE} order by code limit {MOST_CODES + 1}
    """).fetchall()
    if len(common) > MOST_CODES:
        raise TaskError(
            f"{task.name} has over {MOST_CODES:,} distinct codes and levels, which is the limit. "
            "Check that no column of ids is being read as drugs or categories."
        )
    codes = {code: feature for code, feature in common if feature in features}
    return Layout([name for name in columns if name not in categories], categories, codes)


def read_matrix(connection: duckdb.DuckDBPyConnection, task: Task, layout: Layout, keys: pd.DataFrame) -> FeatureMatrix:
    """One row for each of `keys`, in their order."""
    check_columns(connection, task, layout)
    check_dense_size(len(keys), len(layout.numbers))
    _register_keys(connection, task, keys)
    _register_vocabulary(connection, layout)
    return _read_rows(connection, task, layout, range(len(keys)), _placed_cells(task, layout))


def read_batches(
    connection: duckdb.DuckDBPyConnection, task: Task, layout: Layout, table: str, size: int
) -> Iterator[tuple[range, FeatureMatrix]]:
    """The rows of `table`, which has the key and a `position` from 0, with each batch's positions.

    Each mart is read once in all, if the positions follow the order of the patient mart.
    """
    check_columns(connection, task, layout)
    _place_keys(connection, task, table)
    _register_vocabulary(connection, layout)
    connection.execute(
        f"create or replace temp table cells as {_placed_cells(task, layout)} order by position // {size}"
    )
    [(count,)] = connection.execute("select count(*) from keys").fetchall()
    for start in range(0, count, size):
        rows = range(start, min(start + size, count))
        yield rows, _read_rows(connection, task, layout, rows, "from cells")


def check_columns(connection: duckdb.DuckDBPyConnection, task: Task, layout: Layout) -> None:
    gone = sorted({*layout.numbers, *layout.categories} - _column_types(connection, task).keys())
    if gone:
        raise TaskError(f"{task.patients} no longer has {', '.join(gone)}. Restore them, or train again.")


def _column_types(connection: duckdb.DuckDBPyConnection, task: Task) -> dict[str, str]:
    try:
        connection.execute(f"select rowid, patient_id, index_date from {task.patients} limit 0")
    except duckdb.BinderException as error:
        raise TaskError(f"{task.patients} must be a table, with patient_id and index_date.") from error
    return {name: kind for name, kind, *_ in connection.execute(f"describe {task.patients}").fetchall()}


def _register_keys(connection: duckdb.DuckDBPyConnection, task: Task, keys: pd.DataFrame) -> None:
    connection.register("given_keys", keys[["patient_id", "index_date"]].assign(position=np.arange(len(keys))))
    _place_keys(connection, task, "given_keys")
    connection.unregister("given_keys")


def _place_keys(connection: duckdb.DuckDBPyConnection, task: Task, table: str) -> None:
    connection.execute(f"""
        create or replace temp table keys as
        select keys.*, mart.rowid as mart_row
        from (
            select patient_id::varchar as patient_id, index_date::date as index_date, position::integer as position
            from {table}
        ) as keys
        left join {task.patients} as mart on {SAME_KEY}
    """)


def _register_vocabulary(connection: duckdb.DuckDBPyConnection, layout: Layout) -> None:
    vocabulary = pd.DataFrame({"code": pd.Series(list(layout.codes), dtype="str")}).reset_index(names="place")
    connection.register("vocabulary", vocabulary)


def _code_cells(task: Task, categories: list[str]) -> str:
    cells = [f"select position, feature as code, feature, value from keys join {task.codes} as mart on {SAME_KEY}"]
    cells += [
        f"select position, concat({literal(name + '=')}, mart.{identifier(name)}), {literal(name)}, 1 "
        f"from keys join {task.patients} as mart on {SAME_KEY}"
        for name in categories
    ]
    return f"from ({' union all '.join(cells)}) where value != 0"


def _placed_cells(task: Task, layout: Layout) -> str:
    return f"""
        select position, place::integer as place, value::float as value
        from ({_code_cells(task, layout.categories)}) join vocabulary using (code)
    """


def _read_rows(
    connection: duckdb.DuckDBPyConnection, task: Task, layout: Layout, rows: range, cells: str
) -> FeatureMatrix:
    is_wanted = f"position >= {rows.start} and position < {rows.stop}"
    positions, places, values = connection.execute(f"from ({cells}) where {is_wanted}").fetchnumpy().values()
    codes = sparse.csr_array((values, (positions - rows.start, places)), shape=(len(rows), len(layout.codes)))

    casts = "".join(f", coalesce(mart.{identifier(name)}::float, 'nan')" for name in layout.numbers)
    query = f"select keys.position{casts} from (from keys where {is_wanted}) as keys join {task.patients} as mart"
    try:
        positions, *columns = connection.execute(f"{query} on mart.rowid = keys.mart_row").fetchnumpy().values()
    except duckdb.ConversionException as error:
        raise TaskError(f"A feature of {task.patients} is neither a number nor a category. Cast it.") from error
    numbers = np.full((len(rows), len(columns)), np.nan, np.float32)
    if columns:
        numbers[positions - rows.start] = np.array(columns).T
    # A division by zero in a mart gives an infinity, which is no measurement.
    numbers[np.isinf(numbers)] = np.nan
    return FeatureMatrix(numbers, codes, tuple(layout.numbers), tuple(layout.codes))
