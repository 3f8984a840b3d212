"""The file that holds a task's rows of ml.scores."""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import duckdb

from riskmart.settings import Home
from riskmart.sql import file_list


@dataclass(frozen=True)
class LastScores:
    run_id: str
    rows: int
    # The most that a row has.
    reasons: int


def scores_file(home: Home, task: str) -> Path:
    return home.scores / f"{quote(task, safe='')}.parquet"


def last_scores(home: Home, task: str) -> LastScores | None:
    """None if there are none, or the file is damaged."""
    query = "select any_value(run_id), count(probability), coalesce(max(len(reasons)), 0) from read_parquet({})"
    try:
        with duckdb.connect() as connection:
            return LastScores(*connection.execute(query.format(file_list([scores_file(home, task)]))).fetchall()[0])
    except duckdb.Error:
        return None
