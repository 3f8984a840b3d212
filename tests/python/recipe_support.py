"""Small data and small recipes, for the tests of estimators, recipes and studies."""

import numpy as np
import yaml

from riskmart.training.recipe import BUILT_IN

SMALL = {"n_estimators": 5, "replicates": 2, "warmup": 10, "draws": 10, "folds": 2, "steps": 6, "max_iter": 30}


def waves():
    """A table of correlated columns that R makes alike: outer(1:40, 1:12, ...) of the same formula."""
    i, j = np.arange(1, 41)[:, None], np.arange(1, 13)
    return np.sin(i * (1 + j % 4)) + j / 8 * np.cos(i * j * 0.37) + 0.4 * np.sin(i * 0.9)


def small_copy(name, folder):
    """A built-in recipe with every step, and less of each."""

    def shrink(value):
        if isinstance(value, dict):
            return {key: SMALL[key] if key in SMALL else shrink(item) for key, item in value.items()}
        return [shrink(item) for item in value] if isinstance(value, list) else value

    path = folder / f"small_{name}.yml"
    path.write_text(yaml.safe_dump(shrink(yaml.safe_load((BUILT_IN / f"{name}.yml").read_text())), sort_keys=False))
    return str(path)
