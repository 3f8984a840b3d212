"""Best levels as the first step of a model, so that only training rows choose them."""

import re
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from riskmart.estimators.inputs import MatrixTransformer
from riskmart.estimators.matrix import FeatureMatrix, check_dense_size
from riskmart.levels.macros import LevelsError, run_macro


class BestLevels(MatrixTransformer):
    """Keeps the `n_levels` best of the codes whose names start with a match of `pattern`, and all other columns.

    A patient has a code whose value is known and not zero. In a plain array every column is a code, and the result
    is a plain array. A kept cell holds the code's "value" or a "flag", as `fill` says, and else `missing_fill`.
    Only zeros can be left out of a sparse matrix, so any other `missing_fill` moves the levels among the numbers.
    """

    # So a recipe puts a dense table between this step and a plain estimator.
    gives_matrix = True

    def __init__(
        self,
        n_levels: int | None = 100,
        min_obs: int = 1,
        positive_class: Any = None,
        cohesion_weight: float = 2,
        method: Literal["documented", "evidence"] = "evidence",
        pattern: str = "",
        fill: Literal["value", "flag"] = "value",
        missing_fill: float | None = 0,
    ) -> None:
        self.n_levels = n_levels
        self.min_obs = min_obs
        self.positive_class = positive_class
        self.cohesion_weight = cohesion_weight
        self.method = method
        self.pattern = pattern
        self.fill = fill
        self.missing_fill = missing_fill

    def fit(self, X: Any, y: Any) -> Self:
        if self.fill not in ("value", "flag") or not isinstance(self.missing_fill, int | float | np.number | None):
            raise LevelsError("fill must be value or flag, and missing_fill a number or null.")
        matrix = self._with_codes(X, reset=True)
        outcomes = column_or_1d(y)
        check_consistent_length(matrix.numbers, outcomes)
        competing = self._competing(matrix.code_names)
        best = competing[self._choose(_present(matrix.codes[:, competing]), outcomes)]
        self.names_in_ = np.array(matrix.names)
        self.levels_ = [matrix.code_names[column] for column in best]
        self.chosen_ = np.sort(best)
        self.others_ = np.setdiff1d(np.arange(len(matrix.code_names)), competing)
        numbers = len(matrix.number_names)
        # The input column behind each output column.
        self.origins_ = np.concatenate([np.arange(numbers), numbers + self.chosen_, numbers + self.others_])
        return self

    def transform(self, X: Any) -> Any:
        matrix = self._with_codes(X, reset=False)
        if isinstance(X, FeatureMatrix) and not np.array_equal(matrix.names, self.names_in_):
            raise LevelsError("The matrix has other columns than the one that the levels were chosen from.")
        numbers, levels, others = matrix.numbers, _present(matrix.codes[:, self.chosen_]), matrix.codes[:, self.others_]
        if self.fill == "flag":
            levels.data[:] = 1
        if self.missing_fill != 0:
            check_dense_size(*levels.shape)
            cells = levels.toarray()
            cells[cells == 0] = np.nan if self.missing_fill is None else self.missing_fill
            numbers, levels = np.hstack([numbers, cells]), levels[:, :0]
        codes = sparse.hstack([levels, others], format="csr")
        if isinstance(X, FeatureMatrix):
            names = tuple(self.get_feature_names_out())
            return FeatureMatrix(numbers, codes, names[: numbers.shape[1]], names[numbers.shape[1] :])
        if sparse.issparse(X):
            return sparse.hstack([sparse.csr_array(numbers), codes], format="csr")
        return np.hstack([numbers, codes.toarray()])

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        check_is_fitted(self)
        return np.asarray(self.names_in_ if input_features is None else input_features, dtype=object)[self.origins_]

    def _with_codes(self, X: Any, reset: bool) -> FeatureMatrix:
        matrix = self._as_matrix(X, reset)
        if isinstance(X, FeatureMatrix) or sparse.issparse(X):
            return matrix
        names = tuple(getattr(self, "feature_names_in_", matrix.names))
        return FeatureMatrix(matrix.numbers[:, :0], sparse.csr_array(matrix.numbers), (), names)

    def _competing(self, names: tuple[str, ...]) -> np.ndarray:
        try:
            competing = np.flatnonzero([bool(re.match(self.pattern, name)) for name in names])
        except (re.error, TypeError) as error:
            raise LevelsError(f"pattern {self.pattern!r} is not a regular expression: {error}.") from error
        if self.pattern and not len(competing):
            raise LevelsError(f"No code starts with {self.pattern!r}. See marts.feature_catalog for the names.")
        return competing

    def _choose(self, codes: sparse.csr_array, outcomes: np.ndarray) -> np.ndarray:
        rows, columns = codes.tocoo().coords
        tables = {
            "d": pd.DataFrame({"patient": np.arange(len(outcomes)), "y": outcomes}).infer_objects(),
            "longsheet": pd.DataFrame({"patient": rows, "code": columns}, copy=False),
        }
        names = ("n_levels", "min_obs", "positive_class", "cohesion_weight", "method")
        choice = {name: getattr(self, name) for name in names}
        return run_macro("get_best_levels", tables, id="patient", groups="code", outcome="y", **choice).level.to_numpy(
            int
        )


def _present(codes: sparse.csr_array) -> sparse.csr_array:
    """Drops, in place, the cells that are zero or unknown."""
    codes.data[np.isnan(codes.data)] = 0
    codes.eliminate_zeros()
    return codes
