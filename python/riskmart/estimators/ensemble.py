"""The model that a run ships: fitted members and their blend."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline

from riskmart.estimators.matrix import FeatureMatrix


@dataclass
class Ensemble:
    members: dict[str, Pipeline]
    blend: Any

    def member_probabilities(self, matrix: FeatureMatrix) -> np.ndarray:
        """One column a member."""
        return np.column_stack([positive_probability(member, matrix) for member in self.members.values()])

    def probabilities(self, matrix: FeatureMatrix) -> np.ndarray:
        return positive_probability(self.blend, self.member_probabilities(matrix))


def positive_probability(model: Any, inputs: Any) -> np.ndarray:
    return model.predict_proba(inputs)[:, 1].astype(np.float64)
