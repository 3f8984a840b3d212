"""The labels that a classifier is given."""

from typing import Any

import numpy as np
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_X_y


def binary_target(y: Any, rows: int) -> tuple[np.ndarray, np.ndarray]:
    """The two classes, and 0 or 1 for each row."""
    _, y = check_X_y(np.zeros((rows, 1)), y, estimator="A classifier")
    check_classification_targets(y)
    classes, outcome = np.unique(y, return_inverse=True)
    if len(classes) != 2:
        raise ValueError(f"Only binary classification is supported, and y has {len(classes)} class(es).")
    return classes, outcome
