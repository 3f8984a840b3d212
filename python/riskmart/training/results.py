"""A run's predictions, metrics and importances, as the tables that are stored."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from riskmart.estimators.contributions import contributions
from riskmart.estimators.ensemble import Ensemble
from riskmart.estimators.matrix import FeatureMatrix
from riskmart.evaluation.comparison import compare
from riskmart.evaluation.design import Design
from riskmart.evaluation.metrics import measure
from riskmart.evaluation.ranking import Ranking
from riskmart.evaluation.statistic import Estimate
from riskmart.training.loop import FINAL

IMPORTANCE_ROWS = 2000
WEIGHTED = "weighted_"
# Enough of the cohort to draw a run's curves again, with its predictions.
DESIGN_COLUMNS = ["patient_id", "index_date", "survey_weight", "stratum", "psu", "psus_in_stratum"]


def prediction_table(split: str, rows: pd.DataFrame, by_model: dict[str, np.ndarray]) -> pd.DataFrame:
    keys = rows.reindex(columns=["fold", "patient_id", "index_date", "label"]).astype({"fold": "Int32"})
    return pd.concat(keys.assign(model=model, split=split, probability=p) for model, p in by_model.items())


def choose_thresholds(labels: np.ndarray, out_of_fold: dict[str, np.ndarray]) -> dict[str, float]:
    """Each model's cutoff, from the training rows alone."""
    weights = np.ones(len(labels))
    return {model: Ranking(labels, risks, weights).youden_threshold() for model, risks in out_of_fold.items()}


def designs_of(rows: pd.DataFrame) -> dict[str, Design]:
    """By the prefix of their metrics' names: the rows as they are and, given weights, their population."""
    # A patient's rows at several index dates are not independent.
    designs = {"": Design.of(np.ones(len(rows)), rows.patient_id)}
    if rows.survey_weight.nunique() > 1:
        weights = rows.survey_weight.fillna(0)
        if rows.psu.notna().all():
            designs[WEIGHTED] = Design.of(weights, rows.psu, rows.stratum, rows.psus_in_stratum)
        else:
            designs[WEIGHTED] = Design.of(weights, rows.patient_id)
    return designs


def metric_table(
    split: str, rows: pd.DataFrame, by_model: dict[str, np.ndarray], thresholds: dict[str, float]
) -> pd.DataFrame:
    """Subgroups are measured for the model that ships."""
    labels, designs, subgroups = rows.label.to_numpy(), designs_of(rows), _subgroups(rows)
    records = []
    for model, probabilities in by_model.items():
        order = np.argsort(-probabilities)
        for subgroup in subgroups if model == FINAL else ["all"]:
            members = order[subgroups[subgroup][order]]
            group = (model, split, subgroup, len(members), labels[members].sum())
            if subgroup == "all":
                records.append((*group, "threshold", thresholds[model], np.nan, np.nan))
            for prefix, design in designs.items():
                metrics = measure(labels[members], probabilities[members], thresholds[model], design[members])
                records += [(*group, prefix + name, *estimate) for name, estimate in metrics.items()]
    return pd.DataFrame(records, columns=["model", "split", "subgroup", "n", "positives", "metric", *Estimate._fields])


def comparison_table(split: str, rows: pd.DataFrame, probabilities: np.ndarray, rules: list[str]) -> pd.DataFrame:
    """The model that ships against each rule, on the people whom the rule can score."""
    designs, records = designs_of(rows) if rules else {}, []
    for rule, known, scores, flags in rule_scores(rows, rules):
        labels = rows.label.to_numpy()[known]
        for prefix, design in designs.items():
            metrics = compare(labels, probabilities[known], scores, flags, design[known])
            group = (rule, split, len(labels), labels.sum())
            records += [(*group, prefix + name, *estimate) for name, estimate in metrics.items()]
    # Typed, since most tasks have no rule and so no rows.
    types = {"rule": "str", "split": "str", "n": int, "positives": int, "metric": "str"}
    types |= dict.fromkeys(Estimate._fields, float)
    return pd.DataFrame(records, columns=list(types)).astype(types)


def rule_scores(rows: pd.DataFrame, rules: list[str]) -> Iterator[tuple[str, np.ndarray, np.ndarray, np.ndarray]]:
    """Each rule, whether it can score each row, and its scores and flags where it can."""
    for rule in rules:
        scores, flags = rows[f"{rule}_score"].to_numpy(), rows[f"{rule}_is_flagged"].to_numpy()
        known = ~np.isnan(scores + flags)
        yield rule, known, scores[known], flags[known] == 1


def _subgroups(rows: pd.DataFrame) -> dict[str, np.ndarray]:
    """For each subgroup, whether each row is in it."""
    memberships = rows.subgroups.reset_index(drop=True).explode()
    places, names = pd.factorize(memberships, sort=True)
    is_member = np.zeros((len(names), len(rows)), bool)
    is_member[places, memberships.index] = True
    return dict(zip(names, is_member, strict=True))


def importance_table(ensemble: Ensemble, matrix: FeatureMatrix, features: list[str], seed: int) -> pd.DataFrame:
    """Each feature's share of the spread in log-odds over a sample of rows; null if the model cannot say."""
    sample = np.random.default_rng(seed).permutation(len(matrix))[:IMPORTANCE_ROWS]
    parts = contributions(ensemble, matrix[sample])
    spread = np.nan if parts is None else np.sqrt(np.maximum((parts**2).mean(axis=0) - parts.mean(axis=0) ** 2, 0))
    table = pd.DataFrame({"feature": features, "importance": spread}).groupby("feature").sum(min_count=1)
    return (table / table.sum()).sort_values("importance", ascending=False).reset_index()
