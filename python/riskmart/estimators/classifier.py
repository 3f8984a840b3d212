"""What our two-class estimators share."""

from typing import Any, ClassVar

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from riskmart.estimators.targets import binary_target


class BinaryClassifier(ClassifierMixin, BaseEstimator):
    """A subclass calls `_training_data` in `fit`, and gives the positive class's probability in `_positive`."""

    takes_sparse: ClassVar[bool] = True
    takes_unknown: ClassVar[bool] = False

    def predict_proba(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        positive = np.asarray(self._positive(validate_data(self, X, reset=False, **self._accepted())), np.float64)
        return np.column_stack([1 - positive, positive])

    def predict(self, X: Any) -> np.ndarray:
        most_likely = self.predict_proba(X).argmax(axis=1)
        return self.classes_[most_likely]

    def _positive(self, X: Any) -> np.ndarray:
        raise NotImplementedError

    def _training_data(self, X: Any, y: Any) -> tuple[Any, np.ndarray]:
        """The inputs, and the labels as 0 and 1."""
        X, y = validate_data(self, X, y, **self._accepted())
        self.classes_, labels = binary_target(y, X.shape[0])
        return X, labels

    def _accepted(self) -> dict[str, Any]:
        return {
            "accept_sparse": "csr" if self.takes_sparse else False,
            "ensure_all_finite": "allow-nan" if self.takes_unknown else True,
            "dtype": [np.float64, np.float32],
        }

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        tags.input_tags.sparse = self.takes_sparse
        tags.input_tags.allow_nan = self.takes_unknown
        return tags


def row_weights(sample_weight: Any, labels: np.ndarray) -> np.ndarray:
    if sample_weight is None:
        return np.ones(len(labels))
    weights = check_array(sample_weight, ensure_2d=False, dtype=np.float64)
    if weights.shape != labels.shape or not weights.any():
        raise ValueError("sample_weight needs one weight a row, and they cannot all be zero.")
    if len(np.unique(labels[weights > 0])) < 2:
        raise ValueError("sample_weight leaves only one class.")
    return weights


def auc(labels: np.ndarray, scores: np.ndarray) -> float:
    """For searches, which call it thousands of times: no checks, no interval, and 0.5 if a class is absent."""
    cases, others = scores[labels == 1], np.sort(scores[labels == 0])
    if not len(cases) or not len(others):
        return 0.5
    below = np.searchsorted(others, cases, "left").sum() + np.searchsorted(others, cases, "right").sum()
    return float(below / (2 * len(cases) * len(others)))
