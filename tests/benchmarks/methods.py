"""Correlation pruning, the cross-validated lasso and a 300-tree forest, against the paper's R packages.

Each side gets 5,200 Practice Fusion patients and one thread, and is timed by its CPU seconds. Quality is measured on
the other patients.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score
from threadpoolctl import threadpool_limits

from measure import PEERS, Measured, as_fast, measure, timed
from riskmart.estimators.dense import DenseInputs
from riskmart.estimators.logistic_path import LogisticPath
from riskmart.estimators.pruning import CorrelationPruning
from riskmart.training.train import Request, read_training_data
from workspace import Workspace

PATIENTS, FEATURES = 5200, 950
OURS = {
    "pruning 0.8": ("caret", CorrelationPruning(0.8)),
    "pruning 0.25": ("caret", CorrelationPruning(0.25)),
    "exact pruning 0.8": ("caret", CorrelationPruning(0.8, exact=True)),
    "lasso": ("glmnet", LogisticPath(cv=5, random_state=0)),
    "forest": ("randomForest", RandomForestClassifier(300, random_state=0)),
}


def run(workspace: Workspace) -> Iterator[dict]:
    rscript, folder = workspace.rscript(), workspace.fresh("trial")
    data = read_training_data(workspace.home, Request("practice_fusion_diabetes", labs=True))
    order = np.random.default_rng(0).permutation(len(data.training))
    table = DenseInputs().fit_transform(data.training_matrix)[order].astype(float)
    table = table[:, np.sort(np.argsort(-table[:PATIENTS].var(axis=0))[:FEATURES])]
    (x, others), (y, truth) = (np.split(rows, [PATIENTS]) for rows in (table, data.training.label.to_numpy()[order]))
    for name, values in {"x": x, "others": others, "y": y}.items():
        values.astype(float).tofile(folder / name)
    measure(rscript, PEERS / "paper_methods.R", folder, x.shape[1], OPENBLAS_NUM_THREADS=1)
    for name, (package, estimator) in OURS.items():
        with threadpool_limits(1):
            fitting, _ = timed(partial(estimator.fit, x, y))
        peer_seconds, *theirs = np.fromfile(folder / name)
        if "pruning" in name:
            dropped = set(np.flatnonzero(~estimator.get_support()) + 1)
            quality = f"{len(dropped)} columns dropped, {len(dropped ^ set(theirs))} differ"
        else:
            ours = estimator.predict_proba(others)[:, 1]
            quality = f"AUC {roc_auc_score(truth, ours):.4f} against {roc_auc_score(truth, theirs):.4f}"
        yield as_fast(name.capitalize(), fitting, package, Measured(peer_seconds), 10, quality)
