"""model.skops: a fitted model as data. Unlike a pickle, opening it runs no code from the file."""

import os
import pkgutil
import re
import zipfile
from pathlib import Path
from typing import Any

import numpy as np
import skops.io
from sklearn.base import BaseEstimator

from riskmart.errors import RunError

# Other packages whose estimators a recipe may name and a run may hold, with commas between them.
TRUST_VARIABLE = "RISKMART_TRUSTED_PACKAGES"
OWN_PACKAGES = ("riskmart", "sklearn", "xgboost")
# What fitted models hold, besides estimators and what skops trusts by itself.
PARTS = re.compile(
    r"riskmart\.estimators\.ensemble\.Ensemble|xgboost\.core\.Booster|collections\.(OrderedDict|defaultdict)"
    r"|sklearn\.(_loss|calibration|ensemble|gaussian_process|impute|linear_model|metrics|model_selection|neighbors"
    r"|neural_network|tree|utils\._bunch|utils\._metadata_requests)(\.\w+)*\._?[A-Z]\w+"
    r"|sklearn\.(feature_selection|metrics\._(ranking|classification))(\.\w+)+"
    r"|scipy\.interpolate\._bsplines\.BSpline|scipy\._lib\.array_api_compat\.numpy\._aliases\.asarray"
    r"|numpy\.(dtype|mean)|sklearn\.utils\.validation\.check_array"
)


def trusted_packages() -> list[str]:
    return [*OWN_PACKAGES, *os.environ.get(TRUST_VARIABLE, "").replace(",", " ").split()]


def is_trusted(function: Any) -> bool:
    return isinstance(function, np.ufunc) or _is_safe(f"{function.__module__}.{function.__name__}")


def write_model(folder: Path, model: Any) -> None:
    try:
        skops.io.dump(model, folder / "model.skops", compression=zipfile.ZIP_DEFLATED, compresslevel=1)
    except (TypeError, ValueError, RecursionError) as error:
        raise RunError(f"The model cannot be stored as data ({error}). Take that step out of the recipe.") from error


def read_model(folder: Path) -> Any:
    path = folder / "model.skops"
    try:
        held = skops.io.get_untrusted_types(file=path)
        if refused := [name for name in held if not _is_safe(name)]:
            raise RunError(f"it holds {', '.join(refused)}, and only packages in {TRUST_VARIABLE} may add to ours")
        return skops.io.load(path, trusted=held)
    except Exception as error:  # A damaged archive fails in zipfile, JSON, NumPy or XGBoost, each in its own way.
        raise RunError(f"{path} cannot be opened ({error}). Restore it, or promote another run.") from error


def _is_safe(name: str) -> bool:
    package, module = name.partition(".")[0], name.rpartition(".")[0]
    if package not in OWN_PACKAGES:
        return package in trusted_packages() or bool(PARTS.fullmatch(name))
    if "__" in name:
        return False
    found = pkgutil.resolve_name(name)
    # A trusted module's name must not vouch for something that the module merely imports.
    if getattr(found, "__module__", None) != module:
        return False
    return bool(PARTS.fullmatch(name)) or (isinstance(found, type) and issubclass(found, BaseEstimator))
