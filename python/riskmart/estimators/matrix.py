"""What a model sees of its patients."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from riskmart.errors import TaskError

# 2 GB in single precision, and fitting makes several copies.
MOST_DENSE_CELLS = 500_000_000


def check_dense_size(rows: int, columns: int) -> None:
    """Call before making a dense matrix."""
    if rows * columns > MOST_DENSE_CELLS:
        raise TaskError(
            f"A dense matrix of {rows:,} rows by {columns:,} columns is over the limit of {MOST_DENSE_CELLS:,} cells. "
            "Take fewer rows with --where, or fewer columns with a recipe that selects codes or keeps them sparse."
        )


@dataclass(frozen=True)
class FeatureMatrix:
    """`numbers` is dense, with NaN for unknown. `codes` is sparse, where absent means zero.

    Categories are among the codes, one column a level. Rows can be selected as in an array, so scikit-learn's
    splitters and searches accept it.
    """

    numbers: np.ndarray
    codes: sparse.csr_array
    number_names: tuple[str, ...]
    code_names: tuple[str, ...]

    @classmethod
    def from_array(cls, array: Any) -> "FeatureMatrix":
        """A sparse array is all codes, and a dense one all numbers."""
        names = tuple(f"x{column}" for column in range(array.shape[1]))
        if sparse.issparse(array):
            return cls(np.empty((array.shape[0], 0), np.float32), sparse.csr_array(array), (), names)
        return cls(array, sparse.csr_array((len(array), 0), dtype=np.float32), names, ())

    @property
    def names(self) -> tuple[str, ...]:
        return self.number_names + self.code_names

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.numbers), len(self.names)

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, rows: Any) -> "FeatureMatrix":
        # scikit-learn asks for `matrix[rows, ...]`.
        rows = rows[0] if isinstance(rows, tuple) else rows
        return FeatureMatrix(self.numbers[rows], self.codes[rows], self.number_names, self.code_names)
