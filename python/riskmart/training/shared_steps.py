"""Fitting once the first steps that several models have in common."""

import threading
from collections import Counter
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.pipeline import Pipeline

from riskmart.estimators.ensemble import positive_probability


def describe(value: Any) -> str:
    """Equal for estimators that would learn the same. Their repr is cut short when long."""
    if isinstance(value, BaseEstimator):
        return f"{type(value)}{describe(sorted(value.get_params(deep=False).items()))}"
    if isinstance(value, dict):
        return describe(list(value.items()))
    return f"{type(value)}({', '.join(map(describe, value))})" if isinstance(value, list | tuple) else repr(value)


def beginnings(model: Pipeline) -> list[tuple[str, ...]]:
    """For each step but the last, what it and the steps before it are."""
    steps = tuple(describe(step) for _, step in model.steps[:-1])
    return [steps[: place + 1] for place in range(len(steps))]


class SharedSteps:
    """Fits models on one set of rows, from any thread. A step's output is kept until its last user has it."""

    def __init__(self, models: list[Pipeline]) -> None:
        self._users = Counter(key for model in models for key in beginnings(model))
        self._locks = {key: threading.Lock() for key in self._users}
        self._done: dict[Any, tuple[Any, Any, Any]] = {}

    def fit(self, model: Pipeline, inputs: Any, labels: np.ndarray, others: Any) -> tuple[Pipeline, np.ndarray | None]:
        """The fitted model, and its probabilities for `others` if there are any."""
        fitted = []
        for key, (name, step) in zip(beginnings(model), model.steps, strict=False):
            with self._locks[key]:
                if key not in self._done:
                    step = clone(step)
                    outputs = step.fit_transform(inputs, labels)
                    self._done[key] = step, outputs, None if others is None else step.transform(others)
                self._users[key] -= 1
                step, inputs, others = self._done[key] if self._users[key] else self._done.pop(key)
            fitted.append((name, step))
        name, learner = model.steps[-1]
        learner = clone(learner).fit(inputs, labels)
        return Pipeline([*fitted, (name, learner)]), None if others is None else positive_probability(learner, others)
