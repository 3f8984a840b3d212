"""`riskmart train`, as a whole process, against AutoGluon's fit on the same features, rows and holdout.

python tests/benchmarks/training_speed.py PEER_PYTHON TASK --holdout SQL, with a built RISKMART_HOME.
PEER_PYTHON has autogluon.tabular[lightgbm,catboost]. Our time includes start-up, cross-validation, metrics and
publishing, and AutoGluon's is its fit alone.
"""

import argparse
import json
import shutil
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from measure import BIN, measure
from riskmart.estimators.matrix import FeatureMatrix
from riskmart.settings import Home
from riskmart.training.train import Request, read_training_data

# Rarer codes would only slow AutoGluon down, since it makes them dense.
MIN_PATIENTS = 100


def write_frame(path: Path, matrix: FeatureMatrix, labels: pd.Series, codes: np.ndarray) -> None:
    frame = pd.DataFrame(np.hstack([matrix.numbers, matrix.codes[:, codes].toarray()])).add_prefix("x")
    frame.assign(label=labels.to_numpy()).to_parquet(path)


def main(peer_python: str, task: str, holdout: str, where: str) -> None:
    home = Home.from_environment()
    data = read_training_data(home, Request(task, where=where, holdout=holdout))
    codes = np.flatnonzero((data.training_matrix.codes != 0).sum(axis=0) >= MIN_PATIENTS)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        write_frame(scratch / "training.parquet", data.training_matrix, data.training.label, codes)
        write_frame(scratch / "holdout.parquet", data.holdout_matrix, data.holdout.label, codes)
        # A copy, so that the benchmark leaves no run behind.
        shutil.copytree(home.root, scratch / "home", ignore=shutil.ignore_patterns("cache", "build"))
        arguments = [task, "--where", where, "--holdout", holdout, "--json"]
        ours = measure(BIN / "riskmart", "train", *arguments, RISKMART_HOME=scratch / "home")
        peer = measure(peer_python, Path(__file__).with_name("training_autogluon.py"), scratch)
    metrics = pd.DataFrame(json.loads(ours.output)["metrics"])
    auc = metrics.query("split == 'holdout' and model == 'final' and metric == 'auc'").value.item()
    fit = json.loads(peer.output.splitlines()[-1])
    print(f"{task}: riskmart {ours.seconds:.1f} s, {ours.peak_gb:.1f} GB, holdout AUC {auc:.4f}")
    print(f"{task}: AutoGluon {fit['seconds']:.1f} s, {peer.peak_gb:.1f} GB, holdout AUC {fit['auc']:.4f}")
    print(f"{task}: {fit['seconds'] / ours.seconds:.1f} times as fast")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer_python")
    parser.add_argument("task")
    parser.add_argument("--holdout", required=True)
    parser.add_argument("--where", default="true")
    main(**vars(parser.parse_args()))
