"""`riskmart train` against AutoGluon, on the same rows and holdout.

Our time is the whole command, with its cross-validation, metrics and publishing. AutoGluon's is its fit alone.
"""

import json
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from measure import PEERS, as_fast, measure
from riskmart.estimators.dense import DenseInputs
from riskmart.evaluation.design import Design
from riskmart.evaluation.ranking import Ranking
from riskmart.training.train import Request, TrainingData, read_training_data
from workspace import Workspace, riskmart

AUC_MARGIN = 0.002
CASES = {
    "NHANES": Request("nhanes_diabetes", where="cycle_start <= 2013", holdout="cycle = '2017-2020'"),
    "Practice Fusion": Request("practice_fusion_diabetes", where="true", holdout="md5(patient_id) < '5'"),
    # Panels 26 and 27 of MEPS.
    "pharmacy": Request("pharmacy_diabetes", where="true", holdout="index_date >= '2022-01-01'"),
}


def run(workspace: Workspace) -> Iterator[dict]:
    # AutoGluon makes the codes dense, so rarer ones would mostly slow it down.
    return _against_autogluon(workspace, "default", {}, min_patients=100, target=3)


def run_best(workspace: Workspace) -> Iterator[dict]:
    options = {"presets": "best_quality", "time_limit": 120}
    return _against_autogluon(workspace, "best", options, min_patients=20, target=None)


def _against_autogluon(
    workspace: Workspace, recipe: str, options: dict, min_patients: int, target: float | None
) -> Iterator[dict]:
    home, python = workspace.home, workspace.python_of("autogluon")
    for name, request in CASES.items():
        data, folder = read_training_data(home, request), workspace.fresh("trial")
        _write_frames(data, min_patients, folder)
        peer = measure(python, PEERS / "autogluon_fit.py", folder, json.dumps(options))
        peer = peer._replace(seconds=float(peer.output.split()[-1]))
        arguments = [request.task, "--recipe", recipe, "--where", request.where, "--holdout", request.holdout]
        ours = riskmart(workspace.all_sources, home.root, "train", *arguments, "--json")
        predictions = pd.read_parquet(home.runs / json.loads(ours.output)["run_id"] / "predictions.parquet")
        predictions = predictions.query("split == 'holdout' and model == 'final'")
        assert predictions.patient_id.tolist() == data.holdout.patient_id.tolist()
        note, is_good = _compare(
            predictions.label, predictions.probability, pd.read_parquet(folder / "risks.parquet").peer
        )
        yield as_fast(f"Training `{recipe}`, {name}", ours, "AutoGluon", peer, target, note, is_good)


def _write_frames(data: TrainingData, min_patients: int, folder: Path) -> None:
    inputs = DenseInputs("keep", min_patients=min_patients).fit(data.training_matrix)
    training, holdout = (pd.DataFrame(inputs.transform(rows)) for rows in (data.training_matrix, data.holdout_matrix))
    training.add_prefix("x").assign(label=data.training.label.to_numpy()).to_parquet(folder / "training.parquet")
    holdout.add_prefix("x").to_parquet(folder / "holdout.parquet")


def _compare(labels: pd.Series, *risks: pd.Series) -> tuple[str, bool]:
    design = Design.simple(len(labels))
    ours, peer = (Ranking(labels.to_numpy(), column.to_numpy(), design.weights).auc() for column in risks)
    gap = (ours - peer).estimate(design)
    difference = f"{gap.value:+.4f} ({gap.ci_low:+.4f} to {gap.ci_high:+.4f})"
    return f"AUC {ours.value:.4f} against {peer.value:.4f}: {difference}", gap.value >= -AUC_MARGIN
