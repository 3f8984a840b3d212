"""Preparing users' data frames for the macros, and naming what comes back.

Levels go to SQL as their positions in a list. So they keep their type and a category's order, and two that differ
only in case can each have a column.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_numeric_dtype, is_scalar

from riskmart.levels.macros import LevelsError, run_macro

Aggregate = str | Callable[[pd.Series], Any]
LEVEL = "_level"


def id_columns(id: str | Sequence[str]) -> list[str]:
    return [id] if isinstance(id, str) else list(id)


def columns_of(frame: pd.DataFrame, argument: str, names: Sequence[str | None]) -> pd.DataFrame:
    if not isinstance(frame, pd.DataFrame):
        raise LevelsError(f"{argument} must be a pandas DataFrame, not {type(frame).__name__}.")
    wanted = [name for name in dict.fromkeys(names) if name is not None]
    if unknown := [str(name) for name in wanted if list(frame.columns).count(name) != 1]:
        raise LevelsError(f"{argument} needs exactly one column named {', '.join(unknown)}.")
    if len({str(name).lower() for name in wanted}) < len(wanted):
        raise LevelsError(f"SQL cannot tell apart column names that differ only in case. Rename one of {wanted}.")
    return frame[wanted].reset_index(drop=True)


def sorted_levels(values: Any) -> pd.Index:
    return pd.factorize(pd.Series(values), sort=True)[1]


def numbered(long: pd.DataFrame, groups: str, levels: Sequence[Any] | pd.Index) -> pd.DataFrame:
    """`long` with each row's position in `levels`, which is missing for any other level."""
    codes, found = pd.factorize(long[groups])
    _refuse_text_with_numbers(found, levels, f"{groups} and the chosen levels")
    known = pd.Index(list(levels), dtype=object).get_indexer(pd.Index(list(found), dtype=object))
    positions = np.append(known, -1)[codes]
    return long.assign(**{LEVEL: pd.arrays.IntegerArray(positions, positions < 0)})


def with_ids_like(long: pd.DataFrame, wide: pd.DataFrame, ids: list[str]) -> pd.DataFrame:
    """An empty frame's columns have no telling type, so they take the other table's."""
    for name in ids:
        _refuse_text_with_numbers(long[name], wide[name], f"the two tables' {name} columns")
    return long.astype(wide[ids].dtypes.to_dict()) if long.empty else long


def spread_levels(
    macro: str, tables: dict[str, pd.DataFrame], ids: list[str], count: int, filling: dict[str, Any], **arguments: Any
) -> pd.DataFrame:
    """Runs a macro that makes `count` level columns from the last of `tables`."""
    *_, name = tables
    long, fill, fun = tables[name], filling["fill"], filling["fun"]
    if fill is not None and long[fill].dtype == object and long[fill].isna().all():
        long = long.astype({fill: "str" if isinstance(filling["missing_fill"], str) else float})
    if callable(fun):
        long, fill, fun = _aggregated(long, ids, fill, fun), "_value", "any_value"
    elif fill is not None and fun in ("sum", "mean", "avg") and _is_text(long[fill]):
        raise LevelsError(f"{fill} is text, which has no {fun}. Give another fun, such as 'min' or 'count'.")
    arguments |= {"levels": list(range(count)), "fill": fill, "fun": fun, "missing_fill": filling["missing_fill"]}
    return run_macro(macro, tables | {name: long}, **arguments)


def level_columns(result: pd.DataFrame, groups: str, levels: Sequence[Any]) -> pd.DataFrame:
    """Numbers are always floats, so that a column's type does not depend on who is in the table."""
    cells = result[[f"{LEVEL}_{position}" for position in range(len(levels))]]
    if all(is_numeric_dtype(kind) for kind in cells.dtypes):
        cells = pd.DataFrame(cells.to_numpy(float, na_value=np.nan), index=cells.index)
    # One missing value turns a column of whole numbers into floats, which must not rename a level.
    names = [int(level) if isinstance(level, float) and level.is_integer() else level for level in levels]
    return cells.set_axis([f"{groups}_{name}" for name in names], axis="columns")


def side_by_side(left: pd.DataFrame, cells: pd.DataFrame) -> pd.DataFrame:
    if len(taken := cells.columns[cells.columns.isin(left.columns) | cells.columns.duplicated()]):
        raise LevelsError(f"There is already a column {taken[0]}. Drop or rename it.")
    return pd.concat([left, cells.set_axis(left.index)], axis="columns")


def _aggregated(long: pd.DataFrame, ids: list[str], fill: str | None, fun: Callable[[pd.Series], Any]) -> pd.DataFrame:
    def one_value(values: pd.Series) -> Any:
        if not is_scalar(value := fun(values)):
            raise LevelsError("fun must give one value for each id and level, as sum does.")
        return value

    long = long.assign(_value=1 if fill is None else long[fill])
    return long.groupby([*ids, LEVEL], dropna=False)["_value"].agg(one_value).reset_index()


def _is_text(values: Any) -> bool:
    values = pd.Series(values).dropna()
    kind = infer_dtype(values.cat.categories if values.dtype == "category" else values)
    return kind == "string" and len(values) > 0


def _refuse_text_with_numbers(one: Any, other: Any, what: str) -> None:
    if all(pd.Series(values).notna().any() for values in (one, other)) and _is_text(one) != _is_text(other):
        raise LevelsError(f"Of {what}, only one holds text. Give both the same type.")
