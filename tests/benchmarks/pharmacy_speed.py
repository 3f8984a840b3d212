"""`riskmart build` against pandas on synthetic files in the Datathon's layout, side by side. Needs Linux's ps.

    python tests/benchmarks/pharmacy_speed.py FOLDER [--patients 558000] [--steps write build pandas compare train]

FOLDER is scratch space: the full size takes about 12 GB.
"""

import argparse
import os
import resource
import shutil
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import numpy as np

from riskmart.synthetic.pharmacy import DATATHON, write_pharmacy

RISKMART = Path(sys.executable).with_name("riskmart")
STEPS = ["write", "build", "pandas", "compare", "train"]


def measure(name, command, folder):
    """Memory is the peak of the sum over the command and its children."""
    settings = {"RISKMART_DATA": str(folder / "data"), "RISKMART_HOME": str(folder / "home")}
    start, cpu_before, peak_kb = time.monotonic(), cpu_seconds(), 0
    process = subprocess.Popen(command, env=os.environ | settings, start_new_session=True, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        sizes = subprocess.run(["ps", "-o", "rss=", "-s", str(process.pid)], capture_output=True).stdout.split()
        peak_kb = max(peak_kb, sum(map(int, sizes)))
        time.sleep(0.5)
    if process.returncode:
        sys.exit(f"{name} failed.")
    seconds, cpu = time.monotonic() - start, cpu_seconds() - cpu_before
    print(f"{name}: {seconds:.0f} s, {cpu:.0f} s of CPU, {peak_kb * 1024 / 1e9:.1f} GB", flush=True)


def cpu_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def compare(folder):
    digest = "select count(*), sum(hash(patient_id::varchar, index_date::date, feature::varchar, value::float)) from"
    with duckdb.connect(folder / "home" / "riskmart.duckdb", read_only=True) as database:
        ours = database.execute(f"{digest} marts.pharmacy_codes").fetchall()
        theirs = database.execute(f"{digest} read_parquet(?)", [str(folder / "pandas" / "codes-*")]).fetchall()
        fills = database.execute("select sum(fills) from marts.pharmacy_patients where index_date = '2017-01-01'")
        print(f"{fills.fetchall()[0][0]:,} fills, {ours[0][0]:,} codes. The same as pandas: {ours == theirs}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--patients", type=int, default=558_000)
    parser.add_argument("--steps", nargs="+", choices=STEPS, default=STEPS)
    arguments = parser.parse_args()
    folder = arguments.folder.resolve()
    files = folder / "data" / "pharmacy"
    for step in arguments.steps:
        if step == "write":
            files.mkdir(parents=True)
            write_pharmacy(files, arguments.patients, np.random.default_rng(0), DATATHON)
        elif step == "build":
            shutil.rmtree(folder / "home", ignore_errors=True)
            measure("riskmart build", [RISKMART, "build"], folder)
        elif step == "pandas":
            peer = Path(__file__).with_name("pharmacy_pandas.py")
            measure("pandas", [sys.executable, peer, files, folder / "pandas"], folder)
        elif step == "compare":
            compare(folder)
        else:
            measure("riskmart train", [RISKMART, "train", "pharmacy_diabetes"], folder)


if __name__ == "__main__":
    main()
