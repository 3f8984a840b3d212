"""An additive logistic model that is small enough to print, or to run in a browser or in SQL."""

from typing import Any, Self

import numpy as np
from scipy.optimize import brentq, minimize
from scipy.special import expit
from sklearn.utils import Tags

from riskmart.errors import RecipeError
from riskmart.estimators.classifier import BinaryClassifier
from riskmart.estimators.ensemble import Ensemble
from riskmart.estimators.inputs import MatrixTransformer
from riskmart.estimators.matrix import FeatureMatrix
from riskmart.estimators.targets import binary_target

SLOPE_BOUNDS = {"rising": (0, None), "falling": (None, 0), "free": (None, None)}

# What one answer adds to the log-odds. For a number, the line through `knots` and `values`, flat beyond its ends;
# for a category, the one of `values` that goes with its place in `levels`; for no answer, `unknown`.
Term = dict[str, Any]


class AdditiveLogistic(BinaryClassifier, MatrixTransformer):
    """The log-odds are `intercept_` plus one term a feature.

    `shapes` gives each feature's `direction` (rising, falling or free) and `knots`; without it every column is a
    straight line. Going without an `optional` feature changes what the others say, so the model is fitted again
    for each set of them that can be unknown: `tables_[i]` lacks `optional_[k]` where bit k of i is set.
    """

    takes_unknown = True

    def __init__(self, shapes: dict | None = None, optional: list[str] | None = None, penalty: float = 5.0) -> None:
        self.shapes = shapes
        self.optional = optional
        self.penalty = penalty

    def fit(self, X: Any, y: Any) -> Self:
        matrix = self._as_matrix(X, reset=True)
        self.classes_, outcome = binary_target(y, len(matrix))
        shapes = self.shapes or dict.fromkeys(matrix.names)
        bases = {feature: _Basis(matrix, feature, shape or {}) for feature, shape in shapes.items()}
        bases = {feature: basis for feature, basis in bases.items() if basis.columns.any()}
        self.features_ = list(bases)
        self.optional_ = [feature for feature in self.optional or [] if feature in bases]
        self.origins_ = np.array([columns_of(matrix, feature)[0] for feature in bases], int)
        self.intercept_, whole = self._fit_terms(bases, outcome)
        self.tables_ = [whole]
        for index in range(1, 2 ** len(self.optional_)):
            lacking = [feature for bit, feature in enumerate(self.optional_) if index >> bit & 1]
            intercept, terms = self._fit_terms({name: bases[name] for name in bases if name not in lacking}, outcome)
            shift = (intercept - self.intercept_) / len(lacking)
            self.tables_.append(terms | {feature: whole[feature] | {"unknown": shift} for feature in lacking})
        return self

    def transform(self, X: Any) -> np.ndarray:
        """Each row's terms, one column for each of `features_`."""
        matrix = self._as_matrix(X, reset=False)
        answers = {feature: _answers(matrix, feature) for feature in self.features_}
        table_of_row = np.zeros(len(matrix), int)
        for bit, feature in enumerate(self.optional_):
            table_of_row += np.isnan(answers[feature]) * 2**bit
        terms = np.zeros((len(matrix), len(answers)))
        for index, table in enumerate(self.tables_):
            rows = table_of_row == index
            for column, (feature, given) in enumerate(answers.items()):
                terms[rows, column] = _look_up(table[feature], given[rows])
        return terms

    def predict_proba(self, X: Any) -> np.ndarray:
        positive = expit(self.transform(X).sum(axis=1) + self.intercept_)
        return np.column_stack([1 - positive, positive])

    def _fit_terms(self, bases: dict[str, "_Basis"], outcome: np.ndarray) -> tuple[float, dict[str, Term]]:
        design = np.column_stack([np.ones(len(outcome)), *(basis.columns for basis in bases.values())])
        pull = self.penalty * (np.arange(design.shape[1]) > 0)

        def loss(slopes: np.ndarray) -> tuple[float, np.ndarray]:
            margin = design @ slopes
            value = (np.logaddexp(0, margin) - outcome * margin).sum() + pull @ slopes**2 / 2
            return value, design.T @ (expit(margin) - outcome) + pull * slopes

        bounds = [SLOPE_BOUNDS["free"], *(basis.bounds for basis in bases.values() for _ in basis.columns.T)]
        fitted = minimize(loss, np.zeros(len(pull)), jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-12).x
        log_odds, terms, start = design @ fitted, {}, 1
        for feature, basis in bases.items():
            slopes = fitted[start : start + basis.columns.shape[1]]
            terms[feature] = basis.term(slopes) | {"unknown": _stand_in(log_odds, basis.columns @ slopes)}
            start += len(slopes)
        return float(fitted[0]), terms

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float64"]
        return tags


class _Basis:
    """A feature's columns in the regression, centred, and zero where it is unknown."""

    def __init__(self, matrix: FeatureMatrix, feature: str, shape: dict[str, Any]) -> None:
        answers = _answers(matrix, feature)
        known = answers[~np.isnan(answers)]
        direction, knots = shape.get("direction", "free"), shape.get("knots")
        if shape.keys() - {"direction", "knots"} or direction not in SLOPE_BOUNDS or np.any(np.diff(knots or []) <= 0):
            raise RecipeError(f"{feature} may have a direction (rising, falling or free) and knots, in rising order.")
        if feature in matrix.names:
            points = np.array(knots or [known.min(initial=np.inf), known.max(initial=-np.inf)], float)
            self.axis: dict[str, list] = {"knots": points.tolist()}
            # One column a stretch between knots, so that bounding each slope makes the whole line monotone.
            self.at_points = np.clip(points[:, None], points[:-1], points[1:])
            columns = np.clip(answers[:, None], points[:-1], points[1:])
        else:
            self.axis = {"levels": [matrix.names[i].removeprefix(f"{feature}=") for i in columns_of(matrix, feature)]}
            self.at_points = np.eye(len(self.axis["levels"]))
            columns = np.where(np.isnan(answers)[:, None], np.nan, answers[:, None] == np.arange(len(self.at_points)))
        self.bounds = SLOPE_BOUNDS[direction]
        if len(np.unique(known)) < 2:
            self.columns = np.zeros_like(columns)
            return
        self.centre = np.nanmean(columns, axis=0)
        self.scale = np.sqrt(np.nanvar(columns, axis=0).sum()) or 1.0
        self.columns = np.nan_to_num((columns - self.centre) / self.scale)

    def term(self, slopes: np.ndarray) -> Term:
        return self.axis | {"values": ((self.at_points - self.centre) / self.scale @ slopes).tolist()}


def additive_model(ensemble: Ensemble) -> AdditiveLogistic | None:
    """The ensemble's only member, if that is an additive model."""
    steps = [step for member in ensemble.members.values() for step in member]
    return steps[0] if len(steps) == 1 and isinstance(steps[0], AdditiveLogistic) else None


def columns_of(matrix: FeatureMatrix, feature: str) -> list[int]:
    """A number's or a code's one column, or a category's one for each level."""
    if feature in matrix.names:
        return [matrix.names.index(feature)]
    # The column with no level after the sign marks those whose category is unknown.
    prefix = f"{feature}="
    if columns := [place for place, name in enumerate(matrix.names) if name.startswith(prefix) and name != prefix]:
        return columns
    raise RecipeError(f"The recipe needs {feature}, which this task lacks or may not use. Choose another recipe.")


def _answers(matrix: FeatureMatrix, feature: str) -> np.ndarray:
    """A number, or the place of a category's level. NaN where it is unknown."""
    columns = np.array(columns_of(matrix, feature))
    if feature in matrix.number_names:
        return matrix.numbers[:, columns[0]].astype(float)
    cells = matrix.codes[:, columns - len(matrix.number_names)].toarray().astype(float)
    return cells[:, 0] if feature in matrix.code_names else np.where(cells.any(axis=1), cells.argmax(axis=1), np.nan)


def _look_up(term: Term, answers: np.ndarray) -> np.ndarray:
    points = term.get("knots", range(len(term["values"])))
    return np.where(np.isnan(answers), term["unknown"], np.interp(answers, points, term["values"]))


def _stand_in(log_odds: np.ndarray, term: np.ndarray) -> float:
    """The one value for a term that keeps the mean risk as it is. The term's own mean would understate it."""
    risk, rest = expit(log_odds).mean(), log_odds - term
    return float(brentq(lambda value: expit(rest + value).mean() - risk, term.min() - 1, term.max() + 1, xtol=1e-8))
