"""Ensembles that are weighted means. Their input has one column of probabilities a member."""

from typing import Any, Self

import numpy as np
from sklearn.utils import Tags

from riskmart.estimators.bootstrap import balanced_counts
from riskmart.estimators.classifier import BinaryClassifier, auc
from riskmart.estimators.parameters import Count, NotNegative, PartShare, Replicates, Seed
from riskmart.evaluation.ranking import Ranking

# How much weight the search for the best AUC moves to or from a member at a time.
WEIGHT_STEPS = (0.5, 0.2, 0.05)


class _WeightedMean(BinaryClassifier):
    takes_sparse = False

    def fit(self, X: Any, y: Any) -> Self:
        weights = self._weigh(*self._training_data(X, y))
        self.weights_ = weights / weights.sum() if weights.any() else np.full(len(weights), 1 / len(weights))
        return self

    def _weigh(self, X: np.ndarray, labels: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def _positive(self, X: np.ndarray) -> np.ndarray:
        return np.clip(X @ self.weights_, 0, 1)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        # Its inputs must be probabilities, which scikit-learn's test data are not.
        tags.classifier_tags.poor_score = True
        return tags


class Mean(_WeightedMean):
    """The plain mean, or one with fixed `weights`. With `votes`, a member counts as 1 over a half, and else 0."""

    def __init__(self, weights: list[NotNegative] | None = None, votes: bool = False) -> None:
        self.weights = weights
        self.votes = votes

    def _weigh(self, X: np.ndarray, labels: np.ndarray) -> np.ndarray:
        if self.weights is not None and len(self.weights) != X.shape[1]:
            raise ValueError(f"There are {len(self.weights)} weights for {X.shape[1]} members.")
        return np.ones(X.shape[1]) if self.weights is None else np.array(self.weights, float)

    def _positive(self, X: np.ndarray) -> np.ndarray:
        return super()._positive(X > 0.5 if self.votes else X)


class AucWeighted(_WeightedMean):
    """Weights in proportion to each member's AUC, raised to `power`."""

    def __init__(self, power: NotNegative = 2.0) -> None:
        self.power = power

    def _weigh(self, X: np.ndarray, labels: np.ndarray) -> np.ndarray:
        return np.array([auc(labels, member) for member in X.T]) ** self.power


class AucMaximising(_WeightedMean):
    """The weights with the highest AUC, averaged over balanced bootstrap replicates.

    `score_` is the mean AUC of each replicate's weights on the rows that it left out.
    """

    def __init__(self, replicates: Replicates = 10, random_state: Seed = None) -> None:
        self.replicates = replicates
        self.random_state = random_state

    def _weigh(self, X: np.ndarray, labels: np.ndarray) -> np.ndarray:
        found, scores = [], []
        for copies in balanced_counts(len(labels), self.replicates, self.random_state):
            rows = np.repeat(np.arange(len(labels)), copies)
            found.append(_climb(X[rows], labels[rows]))
            scores.append(auc(labels[copies == 0], X[copies == 0] @ found[-1]))
        self.score_ = float(np.mean(scores))
        return np.mean(found, axis=0)


class TopByLift(_WeightedMean):
    """The mean of the `count` members with the highest lift in the top `depth`, which by default is the prevalence."""

    def __init__(self, count: Count = 7, depth: PartShare | None = None) -> None:
        self.count = count
        self.depth = depth

    def _weigh(self, X: np.ndarray, labels: np.ndarray) -> np.ndarray:
        captured = [ranking.captured(self.depth or labels.mean()).value for ranking in _rankings(X, labels)]
        return np.isin(np.arange(X.shape[1]), np.argsort(np.negative(captured), kind="stable")[: self.count]) * 1.0


class Champion(_WeightedMean):
    """The one member that is best by most of: average squared error, KS, AUC, and cases captured in the top `depth`.

    The squared error settles a tie.
    """

    def __init__(self, depth: PartShare = 0.05) -> None:
        self.depth = depth

    def _weigh(self, X: np.ndarray, labels: np.ndarray) -> np.ndarray:
        errors = ((X - labels[:, None]) ** 2).mean(axis=0)
        of_ranks = [(r.ks().value, r.auc().value, r.captured(self.depth).value) for r in _rankings(X, labels)]
        merits = np.column_stack([-errors, of_ranks])
        wins = (merits == merits.max(axis=0)).sum(axis=1)
        return np.eye(X.shape[1])[np.lexsort((errors, -wins))[0]]


def _rankings(X: np.ndarray, labels: np.ndarray) -> list[Ranking]:
    return [Ranking(labels, member, np.ones(len(labels))) for member in X.T]


def _climb(X: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """AUC has no gradient, so each member's weight is tried higher and lower, in ever smaller steps."""
    corners = np.eye(X.shape[1])
    weights = corners.mean(axis=0)
    best = auc(labels, X @ weights)
    for step in WEIGHT_STEPS:
        before = -1.0
        while best > before + 1e-6:
            before = best
            for move in (*(step * corners), *(-step * corners)):
                trial = np.maximum(weights + move, 0)
                if trial.any() and (score := auc(labels, X @ trial)) > best:
                    weights, best = trial / trial.sum(), score
    return weights
