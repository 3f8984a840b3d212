"""Stores a run from the sample under stored_runs/, for later releases to open.

Run it once for each new format version: python tests/python/store/make_stored_run.py
It replaces the run of the present version, so never use it on one that has been released.
"""

import os
import shutil
import tempfile
from pathlib import Path

import numpy as np

import riskmart
from riskmart.settings import Home, bundled_project
from riskmart.store.record import FORMAT_VERSION, read_run
from riskmart.store.run_folder import open_run
from riskmart.training.train import Request, read_training_data

REQUEST = Request("nhanes_cvd", where="cycle_start = 2013", holdout="cycle_start = 2017")
ROWS = 20


def main(target):
    riskmart.build()
    run_id = riskmart.train(REQUEST.task, where=REQUEST.where, holdout=REQUEST.holdout)["run_id"]
    home = Home.from_environment()
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(home.runs, target / "runs")
    # The inputs are kept too, since the marts and the sample may change.
    matrix = read_training_data(home, REQUEST).holdout_matrix[:ROWS]
    probabilities = open_run(home, read_run(home, run_id))[0].probabilities(matrix)
    np.savez_compressed(
        target / "expected.npz", numbers=matrix.numbers, codes=matrix.codes.toarray(), probabilities=probabilities
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(RISKMART_HOME=folder, RISKMART_DATA=str(bundled_project() / "sample"))
        main(Path(__file__).with_name("stored_runs") / f"format-{FORMAT_VERSION}")
