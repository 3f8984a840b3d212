"""model.skops: a fitted model as data. Unlike a pickle, opening it runs no code from the file."""

import zipfile
from pathlib import Path
from typing import Any

import skops.io

from riskmart.errors import RunError

# Beyond the scikit-learn and NumPy types that skops trusts by itself.
TRUSTED_TYPES = [
    "riskmart.estimators.additive.AdditiveLogistic",
    "riskmart.estimators.blend.CalibratedBlend",
    "riskmart.estimators.ensemble.Ensemble",
    "riskmart.estimators.inputs.LinearInputs",
    "riskmart.estimators.inputs.TreeInputs",
    "riskmart.levels.transformer.BestLevels",
    "xgboost.core.Booster",
    "xgboost.sklearn.XGBClassifier",
]


def write_model(folder: Path, model: Any) -> None:
    skops.io.dump(model, folder / "model.skops", compression=zipfile.ZIP_DEFLATED, compresslevel=1)


def read_model(folder: Path) -> Any:
    path = folder / "model.skops"
    try:
        return skops.io.load(path, trusted=TRUSTED_TYPES)
    except Exception as error:  # A damaged archive fails in zipfile, JSON, NumPy or XGBoost, each in its own way.
        raise RunError(f"{path} cannot be opened ({error}). Restore it, or promote another run.") from error
