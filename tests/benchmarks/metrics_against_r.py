"""A NHANES run's stored metrics beside those of R's survey and pROC, for everyone and for one subgroup.

    python tests/benchmarks/metrics_against_r.py RUN_ID

It reads RISKMART_HOME, and needs Rscript on the path with both packages.
"""

import io
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd

import riskmart
from riskmart.sql import literal

SUBGROUP = "ethnicity: Mexican American"
ENDS = ["value", "ci_low", "ci_high"]


def metrics_by_r(rows: pd.DataFrame, threshold: float) -> pd.DataFrame:
    with tempfile.TemporaryDirectory() as folder:
        rows.to_csv(path := Path(folder) / "rows.csv", index=False)
        command = ["Rscript", Path(__file__).with_suffix(".R"), path, repr(threshold)]
        printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    names = ["subgroup", "metric", *ENDS]
    return pd.read_csv(io.StringIO(printed), names=names, usecols=range(5), index_col=["subgroup", "metric"])


def main(run_id: str) -> None:
    of_run = f"run_id = {literal(run_id)} and split = 'cv'"
    rows = riskmart.query(f"""
        select
            predictions.label, probability, training_weight as weight, stratum, psu, ada_score as rule,
            (ethnicity = 'mexican_american')::integer as in_part
        from ml.predictions
        join ml.runs using (run_id)
        join marts.labels using (task, patient_id)
        join marts.nhanes_patients using (patient_id)
        join marts.nhanes_screening_rules using (patient_id)
        where {of_run} and model = 'final'
    """)
    ours = riskmart.query(f"""
        select replace(subgroup, '{SUBGROUP}', 'part') as subgroup, metric, value, ci_low, ci_high
        from ml.metrics where {of_run} and model = 'final'
        union all
        select 'all', metric, value, ci_low, ci_high from ml.comparisons where {of_run} and rule = 'ada'
    """).set_index(["subgroup", "metric"])
    theirs = metrics_by_r(rows, float(ours.value["all", "threshold"]))
    both = ours.join(theirs.add_suffix("_r"), how="inner")
    print(both.assign(largest_gap=(ours - theirs).abs().max(axis=1).map("{:.1e}".format)).round(5).to_string())


if __name__ == "__main__":
    main(sys.argv[1])
