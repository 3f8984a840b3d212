"""Correlation pruning, the cross-validated lasso and a 300-tree forest, against the paper's R packages.

    python tests/benchmarks/methods_against_r.py RSCRIPT

RSCRIPT has caret, glmnet and randomForest. RISKMART_HOME is a warehouse built with Practice Fusion. Each side gets
5,200 patients and one thread, and is timed by its CPU seconds. Quality is measured on the other patients.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import log_loss, roc_auc_score
from threadpoolctl import threadpool_limits

from riskmart.estimators.dense import DenseInputs
from riskmart.estimators.logistic_path import LogisticPath
from riskmart.estimators.pruning import CorrelationPruning
from riskmart.settings import Home
from riskmart.training.train import Request, read_training_data

PATIENTS, FEATURES = 5200, 950
PEER = """
suppressMessages({library(caret); library(glmnet); library(randomForest)})
arguments <- commandArgs(TRUE); setwd(arguments[1]); set.seed(0)
numbers <- function(name) readBin(name, "double", file.size(name) / 8)
table <- function(name) matrix(numbers(name), ncol = as.integer(arguments[2]), byrow = TRUE)
x <- table("x"); others <- table("others"); y <- factor(numbers("y"))
timed <- function(name, work, result = identity) {
  seconds <- sum(system.time(fitted <- work)[1:2])
  writeBin(as.double(c(seconds, result(fitted))), name)
}
for (cutoff in c(0.8, 0.25)) timed(paste("pruning", cutoff), findCorrelation(cor(x), cutoff))
timed("exact pruning 0.8", findCorrelation(cor(x), 0.8, exact = TRUE))
timed("lasso", cv.glmnet(x, y, family = "binomial", nfolds = 5),
      function(fit) predict(fit, others, s = "lambda.min", type = "response"))
timed("forest", randomForest(x, y, ntree = 300), function(fit) predict(fit, others, type = "prob")[, 2])
"""
OURS = {
    "pruning 0.8": CorrelationPruning(0.8),
    "pruning 0.25": CorrelationPruning(0.25),
    "exact pruning 0.8": CorrelationPruning(0.8, exact=True),
    "lasso": LogisticPath(cv=5, random_state=0),
    "forest": RandomForestClassifier(300, random_state=0),
}


def main(rscript: str) -> None:
    data = read_training_data(Home.from_environment(), Request("practice_fusion_diabetes", labs=True))
    order = np.random.default_rng(0).permutation(len(data.training))
    table = DenseInputs().fit_transform(data.training_matrix)[order].astype(float)
    table = table[:, np.sort(np.argsort(-table[:PATIENTS].var(axis=0))[:FEATURES])]
    (x, others), (y, truth) = (np.split(rows, [PATIENTS]) for rows in (table, data.training.label.to_numpy()[order]))
    with tempfile.TemporaryDirectory() as folder:
        for name, values in {"x": x, "others": others, "y": y}.items():
            values.astype(float).tofile(Path(folder, name))
        Path(folder, "peer.R").write_text(PEER)
        command = ["env", "OPENBLAS_NUM_THREADS=1", rscript, Path(folder, "peer.R"), folder, str(x.shape[1])]
        subprocess.run(command, check=True)
        peer = {name: np.fromfile(Path(folder, name)) for name in OURS}
    for name, estimator in OURS.items():
        with threadpool_limits(1):
            started = time.process_time()
            estimator.fit(x, y)
            seconds = time.process_time() - started
        peer_seconds, theirs = peer[name][0], peer[name][1:]
        if "pruning" in name:
            dropped = set(np.flatnonzero(~estimator.get_support()) + 1)
            quality = f"{len(dropped)} columns dropped, {len(dropped ^ set(theirs))} differ"
        else:
            ours = estimator.predict_proba(others)[:, 1]
            quality = ", ".join(
                f"{metric.__name__} {metric(truth, ours):.4f} against {metric(truth, theirs):.4f}"
                for metric in (roc_auc_score, log_loss)
            )
        print(f"{name}: {seconds:.2f} s against {peer_seconds:.1f} s, {peer_seconds / seconds:.1f} times; {quality}")


if __name__ == "__main__":
    main(*sys.argv[1:])
