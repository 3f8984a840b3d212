"""The dbt-duckdb plugin: takes the warehouse's lock, and gives SQL the raw files and the publish step."""

import gc
import sys
import threading
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.flags import get_flags
from dbt_common.exceptions import DbtRuntimeError

from riskmart.errors import EXPECTED, RiskmartError
from riskmart.settings import Home, data_folder
from riskmart.sources import nhanes
from riskmart.sources.cache import Cache
from riskmart.sources.folders import is_synthetic
from riskmart.sources.tables import describe_table, read_table
from riskmart.sql import literal_glob
from riskmart.warehouse.database_files import delete_database, is_damage
from riskmart.warehouse.lock import write_lock
from riskmart.warehouse.publish import publish_build

TABLE = "source, files, declared"
SELECTIONS = ("SELECT", "EXCLUDE", "SELECTOR", "RESOURCE_TYPES", "EXCLUDE_RESOURCE_TYPES")


class Plugin(BasePlugin):
    def initialize(self, plugin_config: dict[str, Any]) -> None:
        try:
            self.data = data_folder()
        except RiskmartError as error:
            raise DbtRuntimeError(f"riskmart: {error}") from error
        # dbt's parsed project lives until it exits, so the garbage collector need not go over it again and again.
        gc.freeze()
        self.home = Home.from_environment()
        self.home.build_file.parent.mkdir(parents=True, exist_ok=True)
        # Held until dbt exits.
        self.lock = write_lock(self.home)
        self._clear_build_file()
        self.cache = Cache(self.home.cache)
        self.answers: dict[tuple[str, ...], dict[str, Any]] = {}
        self.calls: dict[tuple[str, ...], threading.Lock] = defaultdict(threading.Lock)

    def _clear_build_file(self) -> None:
        """A whole build starts from nothing, out of reach of any damage. Other commands need the last one's tables."""
        if _is_whole_build():
            delete_database(self.home.build_file)
        elif self.home.build_file.exists():
            try:
                duckdb.connect(self.home.build_file).close()
            except duckdb.Error as error:
                if is_damage(error):
                    delete_database(self.home.build_file)

    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        data, cache = self.data, self.cache
        project = Path(get_flags().PROJECT_DIR or ".").resolve()
        readers: dict[str, tuple[str, Callable[..., list[Path]]]] = {
            "xpt_files": ("source", lambda source: nhanes.list_files(data, source, cache)),
            "xpt_cells": ("source", lambda source: nhanes.read_cells(data, source, project, cache)),
            "raw_table": (
                TABLE,
                lambda source, files, declared: read_table(data, source, files, declared, cache),
            ),
            "raw_table_report": (
                TABLE,
                lambda source, files, declared: describe_table(data, source, files, declared, cache),
            ),
        }
        calls = {
            name: self._register(conn, name, parameters, "varchar[]", _as_globs(reader))
            for name, (parameters, reader) in readers.items()
        }
        if _is_whole_build():
            # Parsing is the longest step, and dbt's own work leaves a core free until a model asks for it.
            threading.Thread(target=calls["xpt_cells"], args=[["nhanes"]], daemon=True).start()
        self._register(conn, "source_is_synthetic", "source", "boolean", lambda name: is_synthetic(data, name))
        self._register(conn, "make_folder", "path", "varchar", _make_folder)
        self._register(conn, "publish_build", "marts", "varchar", self._publish)

    def _publish(self, marts: str) -> str:
        message = publish_build(self.home, marts.split(","), self.data)
        self.cache.delete_unused()
        return message

    def _register(
        self, conn: duckdb.DuckDBPyConnection, name: str, parameters: str, returns: str, function: Callable
    ) -> Callable[[list[str]], dict[str, Any]]:
        """Make `function` a SQL function that runs once for each set of arguments, and fails in plain words."""

        def call(arguments: list[str]) -> dict[str, Any]:
            key = (name, *arguments)
            with self.calls[key]:
                if key not in self.answers:
                    try:
                        self.answers[key] = {"value": function(*arguments), "problem": None}
                    except EXPECTED as error:
                        self.answers[key] = {"value": None, "problem": f"riskmart: {error}"}
                return self.answers[key]

        # An exception that crossed DuckDB would come back wrapped in a Python traceback.
        answer_type = conn.sqltype(f"struct(value {returns}, problem varchar)")
        conn.create_function(f"python_{name}", call, [conn.sqltype("varchar[]")], answer_type)
        answer = f"python_{name}([{parameters}]::varchar[])"
        conn.execute(
            f"create or replace macro {name}({parameters}) as "
            f"case when {answer}.problem is null then {answer}.value else error({answer}.problem) end"
        )
        return call


def _is_whole_build() -> bool:
    flags = get_flags()
    # `dbt retry` takes on the flags of the command that it repeats.
    is_partial = any(getattr(flags, name, None) for name in SELECTIONS) or "retry" in sys.argv
    return getattr(flags, "WHICH", None) == "build" and not is_partial


def _as_globs(reader: Callable[..., list[Path]]) -> Callable[..., list[str]]:
    return lambda *arguments: [literal_glob(path) for path in reader(*arguments)]


def _make_folder(path: str) -> str:
    Path(path).mkdir(parents=True, exist_ok=True)
    return path
