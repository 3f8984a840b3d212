"""Statistics that depend only on the order of the scores."""

import numpy as np

from riskmart.evaluation.statistic import Statistic


class Ranking:
    """Rows gathered into levels of equal score, the highest first. Both classes must be present."""

    def __init__(self, labels: np.ndarray, scores: np.ndarray, weights: np.ndarray) -> None:
        # A stable sort takes one pass over rows that are already in order.
        order = np.argsort(-scores, kind="stable")
        is_new = np.concatenate([[True], np.diff(scores[order]) != 0])
        self.level_of_row = np.empty(len(scores), int)
        self.level_of_row[order] = np.cumsum(is_new) - 1
        self.labels, self.scores = labels, scores[order][is_new]
        self.cases = np.bincount(self.level_of_row, weights * labels)
        self.others = np.bincount(self.level_of_row, weights * (1 - labels))
        # Those flagged by a cutoff at each level.
        self.found, self.false_alarms = np.cumsum(self.cases), np.cumsum(self.others)
        self.flagged = self.found + self.false_alarms
        self.all_cases, self.all_others, self.everyone = self.found[-1], self.false_alarms[-1], self.flagged[-1]

    def auc(self) -> Statistic:
        """The influence values are DeLong's placements."""
        others_below = 1 - (self.false_alarms - self.others / 2) / self.all_others
        cases_above = (self.found - self.cases / 2) / self.all_cases
        value = self.cases @ others_below / self.all_cases
        influence = self._by_row((others_below - value) / self.all_cases, (cases_above - value) / self.all_others)
        return Statistic(value, influence, (0, 1))

    def average_precision(self) -> Statistic:
        precision = self.found / self.flagged
        value = self.cases @ precision / self.all_cases
        # A row moves the precision at its own level and at every lower one.
        reach = self.cases / self.flagged
        of_other = -_from_here_down(reach * precision)
        of_case = of_other + _from_here_down(reach) + precision - value
        return Statistic(value, self._by_row(of_case, of_other) / self.all_cases, is_share=True)

    def ks(self) -> Statistic:
        gaps = self._gaps()
        best = np.abs(gaps).argmax()
        is_flagged = np.arange(len(gaps)) <= best
        of_case = (is_flagged - self.found[best] / self.all_cases) / self.all_cases
        of_other = (self.false_alarms[best] / self.all_others - is_flagged) / self.all_others
        return Statistic(abs(gaps[best]), np.sign(gaps[best]) * self._by_row(of_case, of_other), (0, 1))

    def youden_threshold(self) -> float:
        """The lowest score to flag for the greatest sum of sensitivity and specificity."""
        return float(self.scores[self._gaps().argmax()])

    def captured(self, depth: float) -> Statistic:
        """The share of cases among the top `depth` of people. A tie across the cutoff is split evenly."""
        sizes = self.cases + self.others
        taken = np.clip((depth * self.everyone - self.flagged) / sizes + 1, 0, 1)
        value = self.cases @ taken / self.all_cases
        # The cutoff moves with the sample, and gains or loses cases at the rate found around it.
        moved = self.rate_around(depth) * (taken - depth)
        return Statistic(value, self._by_row(taken - value - moved, -moved) / self.all_cases, (0, 1))

    def found_in_top(self, depths: np.ndarray) -> np.ndarray:
        """The weight of cases among the top shares of people."""
        return np.interp(depths * self.everyone, np.append(0, self.flagged), np.append(0, self.found))

    def rate_around(self, depth: float) -> float:
        """The share who are cases, among people ranked near the cutoff that flags `depth` of them."""
        window = depth + np.array([-0.5, 0.5]) * min(depth, 1 - depth, 0.2)
        return float(np.diff(self.found_in_top(window))[0] / (np.diff(window)[0] * self.everyone))

    def _gaps(self) -> np.ndarray:
        return self.found / self.all_cases - self.false_alarms / self.all_others

    def _by_row(self, of_case: np.ndarray, of_other: np.ndarray) -> np.ndarray:
        return np.where(self.labels == 1, of_case[self.level_of_row], of_other[self.level_of_row])


def _from_here_down(values: np.ndarray) -> np.ndarray:
    return np.cumsum(values[::-1])[::-1]
