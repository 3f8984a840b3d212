"""How rows were sampled, and the standard errors that follow by Taylor linearisation."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.special import ndtri, stdtrit


@dataclass(frozen=True)
class Design:
    """Rows lie in sampling units, and units in strata.

    A subset of the rows keeps every unit of the whole sample, as the analysis of a subgroup must.
    """

    weights: np.ndarray
    unit_of_row: np.ndarray
    stratum_of_unit: np.ndarray
    units_in_stratum: np.ndarray

    @classmethod
    def of(cls, weights: Any, units: Any, strata: Any = None, units_in_stratum: Any = None) -> Self:
        """Each argument has one entry a row. `units_in_stratum` also counts units that have no row here."""
        unit_of_row = pd.factorize(units)[0]
        stratum_of_row = np.zeros_like(unit_of_row) if strata is None else pd.factorize(strata)[0]
        stratum_of_unit = np.zeros(unit_of_row.max() + 1, int)
        stratum_of_unit[unit_of_row] = stratum_of_row
        counts = np.bincount(stratum_of_unit)
        if units_in_stratum is not None:
            counts[stratum_of_row] = units_in_stratum
        return cls(np.asarray(weights, float), unit_of_row, stratum_of_unit, counts)

    @classmethod
    def simple(cls, rows: int) -> Self:
        """Independent rows of equal weight."""
        return cls.of(np.ones(rows), np.arange(rows))

    def __getitem__(self, rows: np.ndarray) -> "Design":
        return Design(self.weights[rows], self.unit_of_row[rows], self.stratum_of_unit, self.units_in_stratum)

    def standard_error(self, influence: np.ndarray) -> float:
        """`influence` is the derivative of an estimate by each row's weight."""
        totals = np.bincount(self.unit_of_row, self.weights * influence, len(self.stratum_of_unit))
        counts = self.units_in_stratum
        if len(counts) == 1:
            sums, squares = totals.sum(), np.square(totals).sum()
        else:
            sums, squares = (np.bincount(self.stratum_of_unit, part) for part in (totals, totals**2))
        # A stratum's only unit is measured against the overall mean, which is zero.
        variances = np.where(counts > 1, (counts * squares - sums**2) / np.maximum(counts - 1, 1), squares)
        return float(np.sqrt(max(variances.sum(), 0)))

    @cached_property
    def multiplier(self) -> float:
        """Standard errors to each side of a 95% interval. A survey has units less strata degrees of freedom."""
        if len(self.units_in_stratum) == 1:
            return float(ndtri(0.975))
        strata = self.stratum_of_unit[np.flatnonzero(np.bincount(self.unit_of_row))]
        return float(stdtrit(max(len(strata) - len(np.unique(strata)), 1), 0.975))
