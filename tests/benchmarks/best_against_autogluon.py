"""The `best` recipe against AutoGluon's best_quality, on the same columns and the same holdout.

    python tests/benchmarks/best_against_autogluon.py PEER_PYTHON FOLDER [CASE ...]

PEER_PYTHON has autogluon.tabular and pyarrow. RISKMART_HOME is a built warehouse, with MEPS as its pharmacy source.
AutoGluon's predictions are kept in FOLDER, and used again if they are there.
"""

import subprocess
import sys
import time
from pathlib import Path

import pandas as pd

import riskmart
from riskmart.estimators.dense import DenseInputs
from riskmart.evaluation.design import Design
from riskmart.evaluation.ranking import Ranking
from riskmart.settings import Home
from riskmart.training.train import Request, read_training_data

SECONDS = 120
CASES = {
    "nhanes": {"task": "nhanes_diabetes", "where": "cycle_start <= 2013", "holdout": "cycle = '2017-2020'"},
    "practice_fusion": {"task": "practice_fusion_diabetes", "holdout": "md5(patient_id) < '5'"},
    # Panels 26 and 27.
    "meps": {"task": "pharmacy_diabetes", "holdout": "index_date >= '2022-01-01'"},
}
PEER = """
import sys, tempfile, time
import pandas as pd
from autogluon.tabular import TabularPredictor

folder, seconds = sys.argv[1], int(sys.argv[2])
training, holdout = (pd.read_parquet(f"{folder}/{name}.parquet") for name in ("training", "holdout"))
with tempfile.TemporaryDirectory() as models:
    started = time.monotonic()
    predictor = TabularPredictor("label", eval_metric="roc_auc", path=models, verbosity=1)
    predictor.fit(training, presets="best_quality", time_limit=seconds)
    took = time.monotonic() - started
    print(predictor.leaderboard()[["model", "score_val", "fit_time_marginal"]], file=sys.stderr)
    risks = predictor.predict_proba(holdout.drop(columns=["patient_id", "label"]))[1]
holdout[["patient_id", "label"]].assign(peer=risks, seconds=took).to_parquet(f"{folder}/peer.parquet")
"""


def autogluon(python: str, folder: Path, case: dict[str, str]) -> pd.DataFrame:
    if not (folder / "peer.parquet").exists():
        folder.mkdir(parents=True, exist_ok=True)
        data = read_training_data(Home.from_environment(), Request(**case))
        # The codes that our own models keep.
        inputs = DenseInputs("keep", min_patients=20).fit(data.training_matrix)
        training = pd.DataFrame(inputs.transform(data.training_matrix)).add_prefix("x")
        training.assign(label=data.training.label.to_numpy()).to_parquet(folder / "training.parquet")
        holdout = pd.DataFrame(inputs.transform(data.holdout_matrix)).add_prefix("x")
        holdout.join(data.holdout[["patient_id", "label"]].reset_index(drop=True)).to_parquet(
            folder / "holdout.parquet"
        )
        subprocess.run([python, "-I", "-c", PEER, folder, str(SECONDS)], check=True)
    return pd.read_parquet(folder / "peer.parquet")


def main(python: str, folder: str, *names: str) -> None:
    for name in names or CASES:
        peer = autogluon(python, Path(folder) / name, CASES[name])
        started, cpu = time.monotonic(), time.process_time()
        run_id = riskmart.train(recipe="best", **CASES[name])["run_id"]
        seconds, cpu = time.monotonic() - started, time.process_time() - cpu
        ours = riskmart.query(
            f"from ml.predictions where run_id = '{run_id}' and split = 'holdout' and model = 'final'"
        )
        both = peer.merge(ours[["patient_id", "probability"]], validate="one_to_one")
        design = Design.simple(len(both))
        ours_auc, peer_auc = (
            Ranking(both.label.to_numpy(), both[column].to_numpy(), design.weights).auc()
            for column in ("probability", "peer")
        )
        gap = (ours_auc - peer_auc).estimate(design)
        print(
            f"{name}, {len(both):,} held out: best {ours_auc.value:.4f} in {seconds:.0f} s ({cpu:.0f} s of CPU), "
            f"AutoGluon {peer_auc.value:.4f} in {both.seconds[0]:.0f} s; "
            f"difference {gap.value:+.4f} ({gap.ci_low:+.4f} to {gap.ci_high:+.4f})",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
