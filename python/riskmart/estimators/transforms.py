"""Transforms of a table's values, and its principal components."""

from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler
from sklearn.utils import Tags
from sklearn.utils.extmath import randomized_svd
from sklearn.utils.validation import check_is_fitted, validate_data

from riskmart.estimators.parameters import Count, NotNegative, Positive, Seed

FLOATS = [np.float64, np.float32]


class _ValueTransform(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    def fit(self, X: Any, y: Any = None) -> Self:
        validate_data(self, X)
        return self

    def _values(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return validate_data(self, X, reset=False, dtype=FLOATS)


class Presence(_ValueTransform):
    """1 for any value but zero. scikit-learn's Binarizer would give 0 for a negative one."""

    def transform(self, X: Any) -> np.ndarray:
        values = self._values(X)
        return (values != 0).astype(values.dtype)


class ShiftedLog(_ValueTransform):
    """ln(x + shift). Below zero the curve is mirrored, so that a change in weight, say, keeps its order."""

    def __init__(self, shift: Positive = 0.2) -> None:
        self.shift = shift

    def transform(self, X: Any) -> np.ndarray:
        values = self._values(X)
        return float(np.log(self.shift)) + np.sign(values) * np.log1p(np.abs(values) / self.shift)


class LargeComponents(TransformerMixin, BaseEstimator):
    """The principal components of the correlation matrix whose eigenvalues are over `min_eigenvalue`; one at least."""

    def __init__(self, min_eigenvalue: NotNegative = 1.0) -> None:
        self.min_eigenvalue = min_eigenvalue

    def fit(self, X: Any, y: Any = None) -> Self:
        X = validate_data(self, X, dtype=np.float64, ensure_min_samples=2)
        self.scaler_ = StandardScaler().fit(X)
        components = PCA(svd_solver="covariance_eigh").fit(self.scaler_.transform(X))
        # The scaler divides by n, and PCA by n - 1.
        self.eigenvalues_ = components.explained_variance_ * (len(X) - 1) / len(X)
        self.components_ = components.components_[: max(1, (self.eigenvalues_ > self.min_eigenvalue).sum())]
        return self

    def transform(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return self.scaler_.transform(validate_data(self, X, reset=False, dtype=np.float64)) @ self.components_.T


class AddedComponents(TransformerMixin, BaseEstimator):
    """The table with its first `count` singular vectors' scores added, each with a standard deviation of one.

    The table is never centred, so it stays sparse. The projection is frozen at fitting.
    """

    def __init__(self, count: Count = 20, random_state: Seed = None) -> None:
        self.count = count
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        X = validate_data(self, X, accept_sparse="csr", dtype=FLOATS)
        *_, directions = randomized_svd(X, min(self.count, *X.shape), random_state=self.random_state)
        self.projection_ = directions.T / StandardScaler().fit(X @ directions.T).scale_.astype(X.dtype)
        return self

    def transform(self, X: Any) -> Any:
        check_is_fitted(self)
        X = validate_data(self, X, reset=False, accept_sparse="csr", dtype=FLOATS)
        scores = X @ self.projection_
        return sparse.hstack([X, sparse.csr_array(scores)], "csr") if sparse.issparse(X) else np.hstack([X, scores])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags
