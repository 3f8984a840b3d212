"""How a questionnaire does for people who leave an answer out."""

from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.base import clone

from riskmart.estimators.additive import AdditiveLogistic, columns_of
from riskmart.estimators.ensemble import Ensemble
from riskmart.estimators.matrix import FeatureMatrix
from riskmart.evaluation.comparison import compare
from riskmart.evaluation.metrics import measure
from riskmart.evaluation.statistic import Estimate
from riskmart.formula import answers_in, parse_formula
from riskmart.training.results import WEIGHTED, designs_of, rule_scores

KEPT = ("auc", "calibration_intercept", "calibration_slope")

# By the answers that are unknown, the features that are unknown with them.
Blanks = dict[str, list[str]]


def blanks_of(model: AdditiveLogistic, questions: pd.DataFrame) -> Blanks:
    """Nothing, each answer in turn, and the optional ones together."""
    formulas = questions.set_index("answer").formula.dropna()
    blanks: Blanks = {"nothing": []}
    for feature in model.features_:
        for answer in answers_in(parse_formula(formulas[feature])) if feature in formulas else [feature]:
            blanks.setdefault(answer, []).append(feature)
    return blanks | ({", ".join(model.optional_): model.optional_} if model.optional_ else {})


def cross_validated_risks(
    ensemble: Ensemble, blanks: Blanks, matrix: FeatureMatrix, labels: np.ndarray, folds: np.ndarray
) -> dict[str, np.ndarray]:
    """Each row's risks from a fit that left its fold out."""
    risks = {unknown: np.empty(len(labels)) for unknown in blanks}
    for fold in np.unique(folds):
        rows = folds == fold
        members = {name: clone(model).fit(matrix[~rows], labels[~rows]) for name, model in ensemble.members.items()}
        for unknown, of_fold in risks_without(replace(ensemble, members=members), blanks, matrix[rows]).items():
            risks[unknown][rows] = of_fold
    return risks


def risks_without(ensemble: Ensemble, blanks: Blanks, matrix: FeatureMatrix) -> dict[str, np.ndarray]:
    return {unknown: ensemble.probabilities(_blanked(matrix, features)) for unknown, features in blanks.items()}


def unknown_answer_table(
    split: str, rows: pd.DataFrame, risks: dict[str, np.ndarray], rules: list[str]
) -> pd.DataFrame:
    labels, records = rows.label.to_numpy(), []
    for prefix, design in designs_of(rows).items():
        for unknown, probabilities in risks.items():
            metrics = measure(labels, probabilities, None, design)
            found = {name: metrics[name] for name in KEPT if name in metrics}
            for rule, known, scores, flags in rule_scores(rows, rules) if prefix != WEIGHTED else []:
                paired = compare(labels[known], probabilities[known], scores, flags, design[known])
                found |= {f"auc_over_{rule}": paired["auc_difference"]} if paired else {}
            records += [(split, unknown, prefix + name, *estimate) for name, estimate in found.items()]
    return pd.DataFrame(records, columns=["split", "unknown", "metric", *Estimate._fields])


def _blanked(matrix: FeatureMatrix, features: list[str]) -> FeatureMatrix:
    is_blank = np.zeros(matrix.shape[1], bool)
    is_blank[[column for feature in features for column in columns_of(matrix, feature)]] = True
    of_numbers, of_codes = np.split(is_blank, [len(matrix.number_names)])
    numbers, codes = np.where(of_numbers, np.nan, matrix.numbers), (matrix.codes * ~of_codes).tocsr()
    return replace(matrix, numbers=numbers, codes=codes)
