"""Running the dbt macros of best_levels.sql on data frames, in an in-memory DuckDB."""

from functools import cache
from types import SimpleNamespace
from typing import Any, NoReturn

import duckdb
import jinja2
import numpy as np
import pandas as pd

from riskmart.errors import RiskmartError
from riskmart.settings import project_folder


class LevelsError(RiskmartError, ValueError):
    """Levels cannot be chosen or spread with these tables and settings."""


def run_macro(name: str, tables: dict[str, pd.DataFrame], **arguments: Any) -> pd.DataFrame:
    """`tables` are the macro's relations, by argument name."""
    plain = {key: value.item() if isinstance(value, np.generic) else value for key, value in arguments.items()}
    sql = getattr(_macros(), name)(**{table: table for table in tables}, **plain)
    # With no folder to spill to, patients' rows stay in memory.
    with duckdb.connect(config={"temp_directory": ""}) as connection:
        try:
            for table, frame in tables.items():
                connection.register(table, frame)
            return connection.execute(sql).df()
        except duckdb.Error as error:
            raise LevelsError(str(error).splitlines()[0].split("Error: ", 1)[-1]) from error


@cache
def _macros() -> Any:
    source = (project_folder() / "macros" / "best_levels.sql").read_text(encoding="utf-8")
    return jinja2.Template(source).make_module({"exceptions": SimpleNamespace(raise_compiler_error=_refuse)})


def _refuse(message: str) -> NoReturn:
    raise LevelsError(message)
