"""The model that a run ships: fitted members and their blend."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
from joblib import cpu_count
from sklearn.pipeline import Pipeline
from threadpoolctl import threadpool_limits

from riskmart.estimators.matrix import FeatureMatrix

FINAL = "final"
# The members' working arrays then stay small, which is quicker than asking the system for large ones.
ROWS_AT_ONCE = 4096
MOST_THREADS = 4


@dataclass
class Ensemble:
    members: dict[str, Pipeline]
    blend: Any

    def member_probabilities(self, matrix: FeatureMatrix) -> np.ndarray:
        """One column a member."""
        return np.column_stack([positive_probability(member, matrix) for member in self.members.values()])

    def probabilities(self, matrix: FeatureMatrix) -> np.ndarray:
        def of_part(start: int) -> np.ndarray:
            return self.member_probabilities(matrix[start : start + ROWS_AT_ONCE])

        with threadpool_limits(1, "blas"), ThreadPoolExecutor(min(cpu_count(), MOST_THREADS)) as threads:
            members = np.vstack(list(threads.map(of_part, range(0, len(matrix), ROWS_AT_ONCE))))
            return positive_probability(self.blend, members)

    def by_model(self, matrix: FeatureMatrix) -> dict[str, np.ndarray]:
        """The probabilities of each member, each named ensemble and FINAL."""
        members = self.member_probabilities(matrix)
        return dict(zip(self.members, members.T, strict=True)) | blended(self.blend, members)


def blended(blend: Any, members: np.ndarray) -> dict[str, np.ndarray]:
    stages = blend.by_stage(members) if hasattr(blend, "by_stage") else {}
    return stages | {FINAL: positive_probability(blend, members)}


def positive_probability(model: Any, inputs: Any) -> np.ndarray:
    return model.predict_proba(inputs)[:, 1].astype(np.float64)
