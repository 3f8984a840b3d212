"""The Practice Fusion marts from CSV, against featuretools making about as many features."""

from collections.abc import Iterator

import duckdb

from larger_data import practice_fusion_copies
from measure import PEERS, as_fast, measure
from riskmart.settings import Home
from workspace import Workspace, dbt, riskmart

TARGETS_BY_COPIES = {1: 4, 10: 10}
JUST_THE_MARTS = ["--select", "+practice_fusion_patients", "--exclude-resource-types", "test unit_test"]
SIZE = """
    select (select count(*) from marts.practice_fusion_patients), count(*)
    from marts.feature_catalog where source = 'practice_fusion'
"""


def run(workspace: Workspace) -> Iterator[dict]:
    python = workspace.python_of("featuretools")
    for copies, target in TARGETS_BY_COPIES.items():
        files = practice_fusion_copies(workspace, copies)
        data, home = workspace.linked("practice_fusion", {"practice_fusion": files}), workspace.fresh("trial")
        dbt(data, home, "parse")
        marts = dbt(data, home, "build", *JUST_THE_MARTS)
        whole = riskmart(data, workspace.fresh("trial"), "build")
        with duckdb.connect(Home(home).analyst_file, read_only=True) as database:
            [(patients, features)] = database.execute(SIZE).fetchall()
        peer = measure(python, PEERS / "featuretools_features.py", files / "trainingSet", home / "matrix")
        note = f"{features:,} features against {peer.output.split()[0]}"
        yield as_fast(f"Practice Fusion marts, {patients:,} patients", marts, "featuretools", peer, target, note)
        yield as_fast("The same, as a first whole build with tests", whole, "featuretools", peer, None)
