"""What the marts say about a task."""

from dataclasses import dataclass

import duckdb
import pandas as pd

from riskmart.errors import TaskError, WarehouseError
from riskmart.sql import identifier


@dataclass(frozen=True)
class Task:
    name: str
    source: str
    is_for_scoring: bool
    is_synthetic: bool

    @property
    def patients(self) -> str:
        return f"marts.{identifier(self.source + '_patients')}"

    @property
    def codes(self) -> str:
        return f"marts.{identifier(self.source + '_codes')}"


def find_task(connection: duckdb.DuckDBPyConnection, name: str) -> Task:
    rows = connection.execute(
        "select task, source, is_for_scoring, is_synthetic, patients "
        "from marts.tasks join marts.sources using (source) order by task"
    ).fetchall()
    for *fields, patients in rows:
        task = Task(*fields)
        if task.name == name and not patients:
            raise TaskError(f"{name} has no patients. Put its files in RISKMART_DATA/{task.source} and build.")
        if task.name == name:
            return task
    raise TaskError(f"There is no task {name!r}. Choose from: {', '.join(row[0] for row in rows)}.")


def allowed_features(connection: duckdb.DuckDBPyConnection, task: Task, labs: bool) -> dict[str, str]:
    """The mart of each feature that the task may use. What the catalog does not list is never read."""
    query = """
        select feature, mart from marts.feature_catalog
        where source = $source and not list_contains(leaks_into, $task) and ($labs or not is_lab)
        order by feature
    """
    return dict(connection.execute(query, {"source": task.source, "task": task.name, "labs": labs}).fetchall())


def ruled(connection: duckdb.DuckDBPyConnection, task: Task, ruling: str) -> set[str]:
    """The features that leak_rules.csv gives this ruling."""
    query = "select feature from marts.feature_rulings where task = ? and ruling = ?"
    return {feature for (feature,) in connection.execute(query, [task.name, ruling]).fetchall()}


def rows_for(connection: duckdb.DuckDBPyConnection, task: Task, mart: str) -> pd.DataFrame:
    """The rows of a mart whose `applies_to` is the task, its outcome or its source."""
    query = f"""
        select * exclude (applies_to) from marts.{identifier(mart)}
        where applies_to in (select unnest([task, outcome, source]) from marts.tasks where task = ?)
        order by rowid
    """
    try:
        return connection.execute(query, [task.name]).df()
    except duckdb.CatalogException as error:
        raise WarehouseError(f"The warehouse has no marts.{mart}. Run `riskmart build` again.") from error
