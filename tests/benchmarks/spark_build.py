"""Local Spark against DuckDB, from the raw files to tested marts. It needs the extra `spark`."""

import runpy
from collections.abc import Iterator

from larger_data import datathon
from measure import PROJECT, as_long
from pharmacy_build import PATIENTS
from riskmart.settings import Home
from workspace import Workspace, riskmart

differences = runpy.run_path(str(PROJECT / "tests/spark/parity.py"))["differences"]


def run(workspace: Workspace) -> Iterator[dict]:
    for name, sources in {
        "Practice Fusion and pharmacy": {
            source: workspace.source(source) for source in ("practice_fusion", "pharmacy")
        },
        f"{PATIENTS:,} synthetic pharmacy patients": {"pharmacy": datathon(workspace, PATIENTS)},
    }.items():
        data, home = workspace.linked("spark", sources), Home(workspace.fresh("trial"))
        on_duckdb = riskmart(data, home.root, "build")
        on_spark = riskmart(data, workspace.fresh("trial-spark"), "build", "--target", "spark")
        found = differences(home.analyst_file, Home(workspace.scratch / "trial-spark").spark_marts)
        yield as_long(f"Spark: {name}", on_spark, "DuckDB", on_duckdb, None, str(found or "The same marts"))
