"""Figure 2 of Devireddy, Dunn and Sherman: what each way of selecting features keeps."""

from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from sklearn.pipeline import Pipeline

from riskmart.estimators.matrix import FeatureMatrix
from riskmart.files import replacing

CUTOFFS = np.arange(1, 21) / 20
AXES = {
    "forest": ("Features by rank", "Share of the fall in Gini impurity"),
    "pruning": ("Correlation cutoff", "Features kept"),
    "pca": ("Principal components", "Eigenvalue"),
    "lasso": ("ln(penalty)", "Standardised coefficient"),
}


def selection_curves(selectors: dict[str, Pipeline], matrix: FeatureMatrix) -> pd.DataFrame:
    """One row a point of a line in a panel. Each of `selectors` ends in its fitted selection."""
    importances, eigenvalues = selectors["by_forest"][-1].importances_, selectors["pca"][-1].eigenvalues_
    kept = selectors["pruned_80"][-1].supports(selectors["all"].transform(matrix), CUTOFFS)
    lasso = selectors["by_lasso"][-1].estimator_
    paths = (lasso.path_ * lasso.scales_).T
    lines = [
        ("forest", np.arange(len(importances)) + 1, importances),
        ("pruning", CUTOFFS, np.sum(kept, axis=1)),
        ("pca", np.arange(len(eigenvalues)) + 1, eigenvalues),
        *(("lasso", np.log(lasso.penalties_), path) for path in paths[paths.any(axis=1)]),
    ]
    return pd.concat(
        pd.DataFrame({"panel": panel, "line": line, "x": x, "y": y}) for line, (panel, x, y) in enumerate(lines)
    )


def draw_curves(curves: pd.DataFrame, path: Path, is_synthetic: bool) -> None:
    figure = Figure(figsize=(10, 7), layout="constrained")
    figure.suptitle("Feature selection" + " (synthetic data)" * is_synthetic)
    for axes, (panel, (across, up)) in zip(figure.subplots(2, 2).flat, AXES.items(), strict=True):
        for _, line in curves[curves.panel == panel].groupby("line"):
            axes.plot(line.x, line.y, linewidth=1)
        axes.set(xlabel=across, ylabel=up)
        if panel == "pca":
            axes.axhline(1, color="red", linewidth=1)
    with replacing(path) as draft:
        figure.savefig(draft, format="svg")
