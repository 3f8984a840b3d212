"""Cross-validation folds that keep each group whole."""

import numpy as np
import pandas as pd

from riskmart.errors import TaskError

LEAST_PER_CLASS = 10


def check_classes(labels: np.ndarray, task: str) -> None:
    positives, negatives = int((labels == 1).sum()), int((labels == 0).sum())
    if min(positives, negatives) < LEAST_PER_CLASS:
        cause = "no labelled rows" if not len(labels) else "only one class"
        cause = "too few of one class" if positives and negatives else cause
        raise TaskError(
            f"The training rows of {task} have {cause}: {positives} positive and {negatives} negative, where "
            f"{LEAST_PER_CLASS} of each are needed. Widen --where or --holdout, or look in marts.data_quality "
            "for a missing file."
        )


def assign_folds(labels: np.ndarray, groups: pd.Series, count: int, seed: int) -> np.ndarray:
    """Each row's fold. Groups are dealt out by their positives and then their size, so folds are alike in both."""
    group_of_row, names = pd.factorize(groups, sort=True)
    if len(names) < count:
        raise TaskError(f"{count} folds need {count} groups, and there are {len(names)}. Use --folds random.")
    positives, sizes = np.bincount(group_of_row, labels), np.bincount(group_of_row)
    random = np.random.default_rng(seed)
    order = np.lexsort((random.random(len(names)), -sizes, -positives))
    # Each round of `count` similar groups goes to the folds in a new order.
    rounds = random.permuted(np.tile(np.arange(count), (len(names) // count + 1, 1)), axis=1)
    fold_of_group = np.empty(len(names), int)
    fold_of_group[order] = rounds.ravel()[: len(names)]
    folds = fold_of_group[group_of_row]
    if any(len(np.unique(labels[folds != fold])) < 2 for fold in range(count)):
        raise TaskError("One fold holds every patient of one class. Use --folds random.")
    return folds
