"""First steps that turn a FeatureMatrix into the plain tables that the papers used."""

from typing import Any, Literal, Self

import numpy as np
from scipy import sparse
from sklearn.preprocessing import StandardScaler

from riskmart.estimators.inputs import MatrixTransformer
from riskmart.estimators.matrix import FeatureMatrix, check_dense_size
from riskmart.estimators.parameters import Count, Share

# A number with no more values than this is a flag or a scale, and so has a mode.
MOST_LEVELS = 10


class DenseInputs(MatrixTransformer):
    """One dense column for each number, and for each code that `min_patients` training patients have.

    A number unknown for more than `max_missing` of them is dropped. `unknown` says what fills the other gaps:
    the mean, zero, nothing (`keep`), or the mode for flags, scales and categories and the mean for the rest.
    """

    def __init__(
        self,
        unknown: Literal["mean", "mean_or_mode", "zero", "keep"] = "mean",
        max_missing: Share = 1.0,
        min_patients: Count = 5,
    ) -> None:
        self.unknown = unknown
        self.max_missing = max_missing
        self.min_patients = min_patients

    def fit(self, X: Any, y: Any = None) -> Self:
        matrix = self._as_matrix(X, reset=True)
        missing = np.isnan(matrix.numbers).mean(axis=0)
        self.numbers_ = np.flatnonzero((missing <= self.max_missing) & (missing < 1))
        self.fills_ = np.array([self._fill(column) for column in matrix.numbers.T[self.numbers_]], np.float32)
        patients = np.bincount(matrix.codes.indices, minlength=len(matrix.code_names))
        self.modes_ = _modes(matrix.code_names, patients) if self.unknown == "mean_or_mode" else np.empty((0, 2), int)
        self.codes_ = np.setdiff1d(np.flatnonzero(patients >= self.min_patients), self.modes_[:, 0])
        self.origins_ = np.concatenate([self.numbers_, len(matrix.number_names) + self.codes_])
        return self

    def transform(self, X: Any) -> np.ndarray:
        matrix = self._as_matrix(X, reset=False)
        check_dense_size(len(matrix), len(self.origins_))
        codes = matrix.codes[:, self.codes_].toarray()
        for blank, mode in self.modes_:
            codes[:, self.codes_ == mode] += matrix.codes[:, [blank]].toarray()
        return np.hstack([self._numbers(matrix), codes], dtype=np.float32)

    def _numbers(self, matrix: FeatureMatrix) -> np.ndarray:
        numbers = matrix.numbers[:, self.numbers_]
        return np.where(np.isnan(numbers), self.fills_, numbers)

    def _fill(self, column: np.ndarray) -> float:
        known = column[~np.isnan(column)]
        if self.unknown == "mean_or_mode":
            levels, counts = np.unique(known, return_counts=True)
            if len(levels) <= MOST_LEVELS:
                return levels[counts.argmax()]
        return {"zero": 0, "keep": np.nan}.get(self.unknown, known.mean(dtype=np.float64))


class SparseInputs(MatrixTransformer):
    """A sparse table: numbers with their means for gaps, a flag for each gap, and log(1 + value) of each code.

    Every column is scaled to a standard deviation of one, and none is centred.
    """

    def __init__(self, min_patients: Count = 20) -> None:
        self.min_patients = min_patients

    def fit(self, X: Any, y: Any = None) -> Self:
        matrix = self._as_matrix(X, reset=True)
        self.columns_ = DenseInputs(min_patients=self.min_patients).fit(matrix)
        numbers = self.columns_.numbers_
        self.flags_ = numbers[np.isnan(matrix.numbers[:, numbers]).sum(axis=0) >= self.min_patients]
        self.origins_ = np.concatenate([self.columns_.origins_, self.flags_])
        self.scales_ = StandardScaler(with_mean=False).fit(self._unscaled(matrix)).scale_.astype(np.float32)
        return self

    def transform(self, X: Any) -> sparse.csr_array:
        table = self._unscaled(self._as_matrix(X, reset=False))
        table.data /= self.scales_[table.indices]
        return table

    def _unscaled(self, matrix: FeatureMatrix) -> sparse.csr_array:
        codes = matrix.codes[:, self.columns_.codes_]
        parts = [
            self.columns_._numbers(matrix),
            codes.sign() * abs(codes).log1p(),
            np.isnan(matrix.numbers[:, self.flags_]),
        ]
        return sparse.hstack([sparse.csr_array(part) for part in parts], format="csr", dtype=np.float32)


def _modes(names: tuple[str, ...], patients: np.ndarray) -> np.ndarray:
    """For each category with an unknown level, named `feature=`: that column, and its commonest level's."""
    pairs = []
    for blank, name in enumerate(names):
        if name.endswith("="):
            levels = [column for column, other in enumerate(names) if other.startswith(name) and column != blank]
            pairs += [(blank, max(levels, key=patients.__getitem__))] if levels else []
    return np.array(pairs, int).reshape(-1, 2)
