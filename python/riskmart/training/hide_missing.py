"""For a cohort in which lacking a measurement gives the label away, while the measurement itself is fair."""

import numpy as np

from riskmart.estimators.matrix import FeatureMatrix


def hide_missing(features: set[str], training: FeatureMatrix, holdout: FeatureMatrix, seed: int) -> None:
    """Fill the features' gaps, in place, with random training values. Trees would spot a mean or a median."""
    random = np.random.default_rng(seed)
    for column in (place for place, name in enumerate(training.number_names) if name in features):
        known = training.numbers[~np.isnan(training.numbers[:, column]), column]
        for numbers in (training.numbers, holdout.numbers) if len(known) else ():
            gaps = np.isnan(numbers[:, column])
            numbers[gaps, column] = random.choice(known, gaps.sum())
