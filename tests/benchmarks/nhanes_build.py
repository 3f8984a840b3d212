"""A first `dbt build` of NHANES 1999-2014, tests included, against pyreadstat just reading the same files."""

import sys
from collections.abc import Iterator

from measure import PEERS, as_long, measure, median
from workspace import Workspace, dbt

ROUNDS = 3


def run(workspace: Workspace) -> Iterator[dict]:
    cycles = {
        f"nhanes/{folder.name}": folder for folder in workspace.source("nhanes").iterdir() if folder.name < "2015"
    }
    data, ours, peer = workspace.linked("nhanes", cycles), [], []
    for _ in range(ROUNDS):
        reading = measure(sys.executable, PEERS / "pyreadstat_read.py", data / "nhanes")
        peer.append(reading._replace(seconds=float(reading.output)))
        ours.append(dbt(data, workspace.fresh("trial"), "build"))
    yield as_long("First NHANES build, with tests", median(ours), "pyreadstat", median(peer), 4)
