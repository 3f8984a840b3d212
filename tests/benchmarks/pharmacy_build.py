"""A first `riskmart build` of 59 million synthetic fills, against a pandas script that makes the same features."""

import sys
from collections.abc import Iterator

import duckdb

from larger_data import datathon
from measure import PEERS, as_fast, measure
from riskmart.settings import Home
from workspace import Workspace, riskmart

PATIENTS = 558_000
DIGEST = "select count(*), sum(hash(patient_id::varchar, index_date::date, feature::varchar, value::float)) from"
FILLS = "select sum(row_count) from marts.data_quality where outcome = 'read' and table_name like 'Transactions/%'"


def run(workspace: Workspace) -> Iterator[dict]:
    files, home = datathon(workspace, PATIENTS), workspace.fresh("trial")
    ours = riskmart(workspace.linked("pharmacy", {"pharmacy": files}), home, "build")
    peer = measure(sys.executable, PEERS / "pandas_marts.py", files, home / "pandas")
    with duckdb.connect(Home(home).analyst_file, read_only=True) as database:
        [(fills,)] = database.execute(FILLS).fetchall()
        codes = database.execute(f"{DIGEST} marts.pharmacy_codes").fetchall()
        is_same = codes == database.execute(f"{DIGEST} read_parquet(?)", [str(home / "pandas/codes-*")]).fetchall()
    note = f"{'The same' if is_same else 'DIFFERENT'} codes, in {ours.peak_gb / peer.peak_gb:.2f} of the memory"
    yield as_fast(
        f"Pharmacy marts, {fills / 1e6:.1f} million synthetic fills",
        ours,
        "pandas",
        peer,
        2,
        note,
        is_same and ours.peak_gb <= peer.peak_gb / 2,
    )
