"""A run's predictions, metrics and importances, as the tables that are stored."""

import numpy as np
import pandas as pd

from riskmart.estimators.contributions import contributions
from riskmart.estimators.ensemble import Ensemble
from riskmart.estimators.matrix import FeatureMatrix
from riskmart.evaluation.metrics import measure

IMPORTANCE_ROWS = 2000


def prediction_table(split: str, rows: pd.DataFrame, by_model: dict[str, np.ndarray]) -> pd.DataFrame:
    keys = rows.reindex(columns=["fold", "patient_id", "index_date", "label"]).astype({"fold": "Int32"})
    return pd.concat(keys.assign(model=model, split=split, probability=p) for model, p in by_model.items())


def metric_table(split: str, rows: pd.DataFrame, by_model: dict[str, np.ndarray]) -> pd.DataFrame:
    memberships = rows.subgroups.reset_index(drop=True).explode()
    records = []
    for subgroup, members in memberships.groupby(memberships).groups.items():
        labels = rows.label.to_numpy()[members]
        group = {"split": split, "subgroup": subgroup, "n": len(labels), "positives": labels.sum()}
        for model, probabilities in by_model.items():
            for metric, estimate in measure(labels, probabilities[members]).items():
                records.append({"model": model, "metric": metric, **group, **estimate._asdict()})
    return pd.DataFrame(records)


def importance_table(ensemble: Ensemble, matrix: FeatureMatrix, features: list[str], seed: int) -> pd.DataFrame:
    """Each feature's share of the spread in log-odds over a sample of rows; null if the model cannot say."""
    sample = np.random.default_rng(seed).permutation(len(matrix))[:IMPORTANCE_ROWS]
    parts = contributions(ensemble, matrix[sample])
    spread = np.nan if parts is None else np.sqrt(np.maximum((parts**2).mean(axis=0) - parts.mean(axis=0) ** 2, 0))
    table = pd.DataFrame({"feature": features, "importance": spread}).groupby("feature").sum(min_count=1)
    return (table / table.sum()).sort_values("importance", ascending=False).reset_index()
