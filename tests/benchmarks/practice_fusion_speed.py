"""`dbt run` of the Practice Fusion models against featuretools, side by side.

    python tests/benchmarks/practice_fusion_speed.py TRAINING_FOLDER SCRATCH [--copies 10] [--peer PYTHON]

TRAINING_FOLDER is Kaggle's trainingSet. --copies repeats its patients under new ids. PYTHON is the interpreter
of an environment with featuretools and setuptools<80.
"""

import argparse
import shutil
from pathlib import Path

import duckdb

from measure import BIN, measure
from riskmart.sql import literal

LOOK_UP_KEYS = ("ConditionGuid", "SmokingStatusGuid")


def write_copies(original, target, copies):
    shutil.copytree(original, target)
    if copies == 1:
        return
    for file in original.glob("training_Sync*.csv"):
        rows = f"read_csv({literal(file)}, all_varchar = true, allow_quoted_nulls = false)"
        keys = [name for name in duckdb.sql(f"from {rows}").columns if "Guid" in name and name not in LOOK_UP_KEYS]
        new_keys = ", ".join(f"upper(md5({key} || copy)::uuid::varchar) as {key}" for key in keys)
        query = f"select original.* replace ({new_keys}) from {rows} as original, range({copies}) as copies(copy)"
        duckdb.execute(f"copy ({query}) to {literal(target / file.name)} (force_quote *)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("training", type=Path)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--copies", type=int, default=1)
    parser.add_argument("--peer")
    arguments = parser.parse_args()
    scratch = arguments.scratch.resolve()
    data, home = scratch / f"data-{arguments.copies}", scratch / "home"
    files = data / "practice_fusion" / "trainingSet"
    if not files.exists():
        write_copies(arguments.training, files, arguments.copies)

    shutil.rmtree(home, ignore_errors=True)
    settings = {"RISKMART_DATA": data, "RISKMART_HOME": home}
    measure(BIN / "dbt", "seed", "--select", "path:seeds/drugs", "path:seeds/practice_fusion", **settings)
    models = [f"path:models/{layer}/practice_fusion" for layer in ("staging", "intermediate", "marts")]
    for name in ("riskmart, from CSV", "riskmart, files unchanged"):
        ours = measure(BIN / "dbt", "run", "--select", *models, **settings)
        print(f"{name}: {ours.seconds:.1f} s, {ours.peak_gb:.1f} GB", flush=True)
    if arguments.peer:
        script = Path(__file__).with_name("practice_fusion_featuretools.py")
        peer = measure(arguments.peer, script, files, scratch / "matrix")
        print(f"featuretools: {peer.seconds:.1f} s, {peer.peak_gb:.1f} GB, {peer.output.strip()}")


if __name__ == "__main__":
    main()
