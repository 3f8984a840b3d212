"""A first `dbt build` of NHANES 1999-2014, tests included, against pyreadstat just reading the same files.

python tests/benchmarks/nhanes_build.py DATA, where DATA/nhanes has a folder for each cycle.
"""

import sys
import tempfile
import time
from pathlib import Path

import pyreadstat

from measure import BIN, measure


def main(data: Path) -> None:
    cycles = sorted(folder for folder in (data / "nhanes").iterdir() if folder.name < "2015")
    start = time.perf_counter()
    for file in (file for folder in cycles for file in folder.glob("*.xpt")):
        pyreadstat.read_xport(file, encoding="latin1")
    peer = time.perf_counter() - start

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        (scratch / "data/nhanes").mkdir(parents=True)
        for folder in cycles:
            (scratch / "data/nhanes" / folder.name).symlink_to(folder.resolve())
        settings = {"RISKMART_DATA": scratch / "data", "RISKMART_HOME": scratch / "home"}
        settings |= {"DBT_TARGET_PATH": scratch / "target", "DBT_LOG_PATH": scratch / "logs"}
        ours = measure(BIN / "dbt", "build", **settings)
    print(f"pyreadstat {peer:.1f} s; dbt build {ours.seconds:.1f} s, {ours.peak_gb:.1f} GB; {ours.seconds / peer:.1f}x")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
