"""Keeping the variables that a tree model finds most important."""

from typing import Any, Literal, Self

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.model_selection import cross_val_score
from sklearn.utils import Tags

from riskmart.estimators.dense import DenseInputs
from riskmart.estimators.inputs import MatrixTransformer
from riskmart.estimators.parameters import Count, Folds, Share


class TopFeatures(MatrixTransformer):
    """The `count` most important variables to `estimator`, as a dense table. A category counts once.

    With `max_auc_loss`, `count` is where a search starts: it gives the fewest variables whose cross-validated
    AUC is within that share of the AUC with all of them. `unknown` and `max_missing` are DenseInputs'.
    """

    def __init__(
        self,
        estimator: BaseEstimator,
        count: Count = 24,
        max_auc_loss: Share | None = None,
        cv: Folds = 3,
        unknown: Literal["mean", "mean_or_mode", "zero", "keep"] = "mean",
        max_missing: Share = 1.0,
    ) -> None:
        self.estimator = estimator
        self.count = count
        self.max_auc_loss = max_auc_loss
        self.cv = cv
        self.unknown = unknown
        self.max_missing = max_missing

    def fit(self, X: Any, y: Any = None) -> Self:
        matrix = self._as_matrix(X, reset=True)
        self.inputs_ = DenseInputs(self.unknown, self.max_missing, min_patients=1).fit(matrix)
        table = self.inputs_.transform(matrix)
        names = [matrix.names[origin].partition("=")[0] for origin in self.inputs_.origins_]
        variables, variable_of_column = np.unique(names, return_inverse=True)
        importances = np.bincount(variable_of_column, clone(self.estimator).fit(table, y).feature_importances_)
        order = np.argsort(-importances, kind="stable")
        self.ranking_, self.importances_ = variables[order].tolist(), importances[order]
        rank_of_column = np.argsort(order)[variable_of_column]
        self.count_ = min(self.count, len(order))
        if self.max_auc_loss is not None:
            self.count_ = self._fewest(table, y, rank_of_column, self.max_auc_loss)
        self.columns_ = np.flatnonzero(rank_of_column < self.count_)
        self.origins_ = self.inputs_.origins_[self.columns_]
        return self

    def transform(self, X: Any) -> np.ndarray:
        matrix = self._as_matrix(X, reset=False)
        return self.inputs_.transform(matrix)[:, self.columns_]

    def _fewest(self, table: np.ndarray, y: Any, rank_of_column: np.ndarray, max_loss: float) -> int:
        """By bisection, which takes the AUC to rise with the count."""

        def auc_of(count: int) -> float:
            columns = table[:, rank_of_column < count]
            return cross_val_score(self.estimator, columns, y, cv=self.cv, scoring="roc_auc").mean()

        too_few, enough, trial = 0, len(self.ranking_), self.count_
        least_auc = auc_of(enough) * (1 - max_loss)
        while enough - too_few > 1:
            too_few, enough = (too_few, trial) if auc_of(trial) >= least_auc else (trial, enough)
            trial = (too_few + enough) // 2
        return enough

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags
