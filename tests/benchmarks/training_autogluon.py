"""AutoGluon's default fit on a folder's training.parquet and holdout.parquet. Runs in AutoGluon's environment."""

import json
import sys
import time
from pathlib import Path

import pandas as pd
from autogluon.tabular import TabularPredictor

folder = Path(sys.argv[1])
training, holdout = (pd.read_parquet(folder / f"{name}.parquet") for name in ("training", "holdout"))
start = time.perf_counter()
predictor = TabularPredictor("label", eval_metric="roc_auc", path=str(folder / "models"), verbosity=0).fit(training)
print(json.dumps({"seconds": time.perf_counter() - start, "auc": predictor.evaluate(holdout)["roc_auc"]}))
