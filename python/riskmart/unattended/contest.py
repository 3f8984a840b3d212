"""The rows on which a champion can fairly be compared with a challenger, and its risks for them."""

from dataclasses import dataclass

import duckdb
import numpy as np
import pandas as pd

from riskmart.estimators.ensemble import Ensemble
from riskmart.settings import Home
from riskmart.store.record import Run
from riskmart.training.cohort import overlapping_releases
from riskmart.training.features import Layout, read_matrix
from riskmart.training.loop import FINAL
from riskmart.training.train import TrainingData

KEY = ["patient_id", "index_date"]


@dataclass(frozen=True)
class Contest:
    compared_on: str
    # For each of the challenger's training rows: the champion's risk, NaN if the row does not count.
    champion_risks: np.ndarray
    # The champion's fold of each row, NaN where it has none. None if the challenger may choose its own.
    folds: np.ndarray | None = None


def arrange(
    connection: duckdb.DuckDBPyConnection, home: Home, champion: Run, model: tuple[Ensemble, Layout], data: TrainingData
) -> Contest:
    predictions = pd.read_parquet(home.runs / champion.run_id / "predictions.parquet", filters=[("model", "=", FINAL)])
    before = in_order_of(data.training, predictions)
    # Nobody can tell which people of an overlapping release the champion learned from.
    overlapping = champion.overlapping_releases + overlapping_releases(
        connection, data.task, champion.training_releases
    )
    is_new = before.split.isna().to_numpy() & ~data.training.data_release.isin(overlapping).to_numpy()
    if not is_new.any():
        before = before.where(before.split == "cv")
        return Contest("the same folds", before.probability.to_numpy(float), before.fold.to_numpy(float))
    ensemble, layout = model
    risks = np.full(len(is_new), np.nan)
    risks[is_new] = ensemble.probabilities(read_matrix(connection, data.task, layout, data.training[is_new]))
    return Contest("new rows", risks)


def in_order_of(rows: pd.DataFrame, predictions: pd.DataFrame) -> pd.DataFrame:
    """One model's prediction for each of `rows`, or nulls."""
    return rows[KEY].merge(predictions, how="left", on=KEY, validate="one_to_one")
