"""get_best_levels, add_best_levels and pivot, on pandas frames. The arguments have healthcareai's names."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like, is_scalar

from riskmart.levels import tables
from riskmart.levels.macros import LevelsError, run_macro
from riskmart.levels.tables import LEVEL, Aggregate
from riskmart.progress import say

STORED = "best_levels"


def get_best_levels(
    d: pd.DataFrame,
    longsheet: pd.DataFrame,
    id: str | Sequence[str],
    groups: str,
    outcome: str,
    n_levels: float | None = 100,
    min_obs: float = 1,
    positive_class: Any = None,
    cohesion_weight: float = 2,
    method: str = "documented",
) -> list[Any]:
    """The levels of `longsheet[groups]` that best predict `d[outcome]`, taking the two sides in turn."""
    ids = tables.id_columns(id)
    wide = tables.columns_of(d, "d", [*ids, outcome])
    long = tables.with_ids_like(tables.columns_of(longsheet, "longsheet", [*ids, groups]), wide, ids)
    levels = tables.sorted_levels(long[groups])
    chosen = run_macro(
        "get_best_levels",
        {"d": wide, "longsheet": tables.numbered(long, groups, levels)[[*ids, LEVEL]]},
        id=ids,
        groups=LEVEL,
        outcome=outcome,
        n_levels=n_levels,
        min_obs=min_obs,
        positive_class=positive_class,
        cohesion_weight=cohesion_weight,
        method=method,
    )
    if chosen.empty:
        warnings.warn(f"No level of {groups} has {min_obs} or more ids. Lower min_obs, or check the ids.", stacklevel=2)
    return levels[chosen["level"].to_numpy(int)].tolist()


def add_best_levels(
    d: pd.DataFrame,
    longsheet: pd.DataFrame,
    id: str | Sequence[str],
    groups: str,
    outcome: str | None = None,
    n_levels: float | None = 100,
    min_obs: float = 1,
    positive_class: Any = None,
    cohesion_weight: float = 2,
    method: str = "documented",
    *,
    levels: Any = None,
    fill: str | None = None,
    fun: Aggregate | None = None,
    missing_fill: Any = None,
) -> pd.DataFrame:
    """`d` with a column for each best level.

    The levels and fill settings are kept in the result's `attrs["best_levels"]`. Pass that, or the result itself, as
    `levels` to give other rows the same columns, filled the same way.
    """
    if levels is None:
        if outcome is None:
            raise LevelsError("Give an outcome to choose levels by, or levels.")
        choice = (n_levels, min_obs, positive_class, cohesion_weight, method)
        levels = get_best_levels(d, longsheet, id, groups, outcome, *choice)
    settings = _settings(levels, groups, fill=fill, fun=fun, missing_fill=missing_fill)
    ids, in_order = tables.id_columns(id), tables.sorted_levels(settings["levels"]).tolist()
    wide = tables.columns_of(d, "d", ids).assign(_row=np.arange(len(d)))
    long = tables.with_ids_like(tables.columns_of(longsheet, "longsheet", [*ids, groups, settings["fill"]]), wide, ids)
    inputs = {"d": wide, "longsheet": tables.numbered(long, groups, in_order).dropna(subset=LEVEL)}
    spread = tables.spread_levels("add_best_levels", inputs, ids, len(in_order), settings, id=ids, groups=LEVEL)
    result = tables.side_by_side(d, tables.level_columns(spread.sort_values("_row"), groups, in_order))
    result.attrs = d.attrs | {STORED: d.attrs.get(STORED, {}) | {groups: settings}}
    return result


def pivot(
    d: pd.DataFrame,
    grain: str | Sequence[str],
    spread: str,
    fill: str | None = None,
    fun: Aggregate | None = None,
    missing_fill: Any = None,
    extra_cols: Sequence[Any] = (),
) -> pd.DataFrame:
    """One row a `grain`, in order, with a column for each value of `spread` and each of `extra_cols`."""
    ids = tables.id_columns(grain)
    long = tables.columns_of(d, "d", [*ids, spread, fill])
    extra = [extra_cols] if isinstance(extra_cols, str) else extra_cols
    levels = list(dict.fromkeys([*tables.sorted_levels(long[spread]).tolist(), *extra]))
    if long[spread].isna().any():
        raise LevelsError(f"{spread} is missing in some rows. Drop or fill them.")
    if fill is None:
        say("No fill column was given, so each row counts as 1.")
    if fun is None and long.duplicated([*ids, spread]).any():
        say(f"Rows with the same {', '.join(ids)} and {spread} are summed. Give fun to combine them another way.")
    filling = _filling(fill, fun, missing_fill)
    inputs = {"d": tables.numbered(long, spread, levels)}
    result = tables.spread_levels("pivot", inputs, ids, len(levels), filling, grain=ids, spread=LEVEL)
    keys = result[ids].astype(long[ids].dtypes.to_dict())
    return tables.side_by_side(keys, tables.level_columns(result, spread, levels)).sort_values(ids, ignore_index=True)


def _filling(fill: str | None, fun: Aggregate | None, missing_fill: Any) -> dict[str, Any]:
    if not is_scalar(missing_fill):
        raise LevelsError("missing_fill must be one value.")
    return {"fill": fill, "fun": fun or "sum", "missing_fill": None if pd.isna(missing_fill) else missing_fill}


def _settings(levels: Any, groups: str, **given: Any) -> dict[str, Any]:
    filling = _filling(**given)
    if isinstance(levels, pd.DataFrame):
        levels = levels.attrs.get(STORED, {})
    if not is_list_like(levels):
        raise LevelsError(f"levels must be a list, a result of add_best_levels, or its attrs['{STORED}'].")
    if not isinstance(levels, Mapping):
        return {"levels": pd.Series(list(levels)).tolist(), **filling}
    stored = levels.get(groups)
    if not isinstance(stored, Mapping) or stored.keys() != {"levels", *filling}:
        raise LevelsError(f"levels holds no best levels of {groups}. Pass a result of add_best_levels, or a list.")
    for name, value in given.items():
        if value is not None and filling[name] != stored[name]:
            raise LevelsError(
                f"These levels were stored with {name}={stored[name]!r}. Leave {name} out, or pass them as a list."
            )
    return dict(stored)
