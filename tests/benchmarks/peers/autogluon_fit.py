"""Fits AutoGluon on a folder's training.parquet, and predicts its holdout.parquet. Prints the seconds of the fit.

python autogluon_fit.py FOLDER OPTIONS, where OPTIONS are those of `fit`, as JSON.
"""

import json
import sys
import time
from pathlib import Path

import pandas as pd
from autogluon.tabular import TabularPredictor

folder = Path(sys.argv[1])
training, holdout = (pd.read_parquet(folder / f"{name}.parquet") for name in ("training", "holdout"))
start = time.perf_counter()
predictor = TabularPredictor("label", eval_metric="roc_auc", path=str(folder / "models"), verbosity=0)
predictor.fit(training, **json.loads(sys.argv[2]))
print(time.perf_counter() - start)
predictor.predict_proba(holdout)[1].to_frame("peer").to_parquet(folder / "risks.parquet")
