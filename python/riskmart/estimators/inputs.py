"""The first step of a model: a FeatureMatrix becomes the array that its learner wants."""

from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from riskmart.estimators.matrix import FeatureMatrix, check_dense_size

# So few columns stay in the processor's cache.
TERMS_AT_ONCE = 16


class MatrixTransformer(TransformerMixin, BaseEstimator):
    """A step that takes a FeatureMatrix, or a plain array in its place."""

    def _as_matrix(self, X: Any, reset: bool) -> FeatureMatrix:
        if not reset:
            check_is_fitted(self)
        if isinstance(X, FeatureMatrix):
            return validate_data(self, X, reset=reset, skip_check_array=True)
        array = validate_data(
            self, X, reset=reset, accept_sparse="csr", dtype=np.float32, ensure_all_finite="allow-nan"
        )
        return FeatureMatrix.from_array(array)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.input_tags.sparse = True
        tags.transformer_tags.preserves_dtype = ["float32"]
        return tags


class TreeInputs(MatrixTransformer):
    """Numbers that vary and codes that `min_patients` training patients have, for XGBoost.

    With codes the result is sparse. XGBoost takes an absent entry as missing, so there an unknown number is
    left out and a zero is stored.
    """

    def __init__(self, min_patients: int = 20) -> None:
        self.min_patients = min_patients

    def fit(self, X: Any, y: Any = None) -> Self:
        matrix = self._as_matrix(X, reset=True)
        self.numbers_ = _varying(matrix.numbers)
        self.codes_ = _common(matrix.codes, self.min_patients)
        self.origins_ = np.concatenate([self.numbers_, len(matrix.number_names) + self.codes_])
        return self

    def transform(self, X: Any) -> np.ndarray | sparse.csr_matrix:
        matrix = self._as_matrix(X, reset=False)
        numbers = matrix.numbers.take(self.numbers_, axis=1)
        if not len(self.codes_):
            return numbers
        # XGBoost predicts without a copy only from the older class.
        return sparse.csr_matrix(_beside(numbers, ~np.isnan(numbers), matrix.codes[:, self.codes_]))


class LinearInputs(MatrixTransformer):
    """Inputs on one scale, for a model with one penalty.

    A number is clipped to its `tail` quantiles and standardised, and takes the mean where unknown. It gets a
    flag for being unknown, and `bends` hinges at its quantiles so that its effect can curve. A code that
    `min_patients` have becomes log(1 + value) times `code_scale`: codes are not standardised, so a rare one
    is shrunk the most.
    """

    def __init__(self, bends: int = 2, tail: float = 0.005, min_patients: int = 20, code_scale: float = 3.0) -> None:
        self.bends = bends
        self.tail = tail
        self.min_patients = min_patients
        self.code_scale = code_scale

    def fit(self, X: Any, y: Any = None) -> Self:
        matrix = self._as_matrix(X, reset=True)
        self.numbers_ = _varying(matrix.numbers)
        self.codes_ = _common(matrix.codes, self.min_patients)
        # A term is a number clipped to a range: the whole range gives the line, and an upper part a hinge.
        terms = [(column, *limits) for column in self.numbers_ for limits in self._ranges(matrix.numbers[:, column])]
        table = np.array(terms, np.float32).reshape(-1, 3)
        self.term_columns_, self.lows_, self.highs_ = table[:, 0].astype(int), table[:, 1], table[:, 2]
        check_dense_size(len(matrix), len(terms))
        clipped = self._clipped(matrix.numbers)
        self.means_ = np.asarray(np.nanmean(clipped, axis=0, dtype=np.float64), np.float32)
        is_line = np.diff(self.term_columns_, prepend=-1) != 0
        # Hinges share their line's scale, so a curve costs more than a slope.
        self.scales_ = np.nanstd(clipped[:, is_line], axis=0)[np.cumsum(is_line) - 1]
        unknown = np.isnan(matrix.numbers[:, self.numbers_])
        self.flags_ = self.numbers_[unknown.sum(axis=0) >= self.min_patients]
        self.origins_ = np.concatenate([self.term_columns_, self.flags_, len(matrix.number_names) + self.codes_])
        return self

    def transform(self, X: Any) -> np.ndarray | sparse.csr_array:
        matrix = self._as_matrix(X, reset=False)
        codes = matrix.codes[:, self.codes_].astype(np.float32)
        codes.data = np.sign(codes.data) * np.log1p(np.abs(codes.data)) * np.float32(self.code_scale)
        terms, width = len(self.term_columns_), len(self.term_columns_) + len(self.flags_)
        # Dense arithmetic is several times faster, while the codes do not outnumber the rest.
        is_dense = len(self.codes_) <= width
        check_dense_size(len(matrix), terms)
        # Filled in place, since copying would take longer than the arithmetic.
        numbers = np.asfortranarray(matrix.numbers)
        result = np.empty((len(matrix), width + is_dense * len(self.codes_)), np.float32, order="F")
        for start in range(0, terms, TERMS_AT_ONCE):
            part = slice(start, min(start + TERMS_AT_ONCE, terms))
            scaled = self._clipped(numbers, part)
            scaled -= self.means_[part]
            scaled /= self.scales_[part]
            # Unknown becomes zero.
            np.add(np.fmax(scaled, 0), np.fmin(scaled, 0), out=result[:, part])
        result[:, terms:width] = np.isnan(numbers[:, self.flags_])
        if not is_dense:
            return _beside(result, result != 0, codes)
        codes.tocsc().toarray(out=result[:, width:])
        return result

    def _ranges(self, column: np.ndarray) -> list[tuple[float, float]]:
        known = np.sort(column[~np.isnan(column)])
        shares = [self.tail, *np.linspace(0, 1, self.bends + 2)[1:-1], 1 - self.tail]
        *starts, end = np.unique(known[np.rint(np.multiply(shares, len(known) - 1)).astype(int)])
        # A rare flag lies wholly in its tail.
        return [(start, end) for start in starts] or [(known[0], known[-1])]

    def _clipped(self, numbers: np.ndarray, terms: slice = slice(None)) -> np.ndarray:
        values = numbers[:, self.term_columns_[terms]]
        return np.minimum(np.maximum(values, self.lows_[terms], out=values), self.highs_[terms], out=values)


def _varying(numbers: np.ndarray) -> np.ndarray:
    return np.flatnonzero(np.fmin.reduce(numbers, axis=0) < np.fmax.reduce(numbers, axis=0))


def _common(codes: sparse.csr_array, min_patients: int) -> np.ndarray:
    return np.flatnonzero(np.bincount(codes.indices, minlength=codes.shape[1]) >= min_patients)


def _beside(numbers: np.ndarray, is_stored: np.ndarray, codes: sparse.csr_array) -> sparse.csr_array:
    columns = np.broadcast_to(np.arange(numbers.shape[1], dtype=np.int32), numbers.shape)[is_stored]
    row_starts = np.concatenate([[0], np.cumsum(is_stored.sum(axis=1))]).astype(np.int32)
    stored = sparse.csr_array((numbers[is_stored], columns, row_starts), shape=numbers.shape)
    return sparse.hstack([stored, codes], format="csr", dtype=np.float32)
