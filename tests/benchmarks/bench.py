"""Runs riskmart and its peers side by side on RISKMART_DATA, and prints Markdown tables. See docs/speed.md."""

import argparse
import os
from itertools import groupby
from pathlib import Path

import commands
import methods
import nhanes_build
import pharmacy_build
import practice_fusion_build
import scoring
import spark_build
import training
from measure import PROJECT
from riskmart.errors import RiskmartError
from riskmart.progress import say
from riskmart.settings import SYNTHETIC_MARKER, data_folder
from workspace import UnavailableError, Workspace

AGAINST_PEERS = {
    "nhanes": nhanes_build.run,
    "practice_fusion": practice_fusion_build.run,
    "pharmacy": pharmacy_build.run,
    "training": training.run,
    "methods": methods.run,
    "scoring": scoring.run,
}
ON_REQUEST = {"commands": commands.run, "spark": spark_build.run, "best": training.run_best}


def main() -> None:
    known = AGAINST_PEERS | ON_REQUEST
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"Any of {', '.join(known)}. Default: up to scoring.")
    parser.add_argument("--scratch", type=Path, default=PROJECT / "target" / "bench", help="It takes about 15 GB.")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - known.keys():
        parser.error(f"There is no benchmark {', '.join(unknown)}. Choose from {', '.join(known)}.")
    workspace, lines, not_run = Workspace(data_folder(), arguments.scratch.resolve()), [], []
    for name in arguments.names or AGAINST_PEERS:
        say(f"Running {name}.")
        try:
            for line in known[name](workspace):
                say(_row(line.values()))
                lines.append(line)
        except (UnavailableError, RiskmartError) as reason:
            not_run.append(f"Not run: {name}. {reason}")
    is_synthetic = any(workspace.data.glob(f"*/{SYNTHETIC_MARKER}"))
    print(f"On {os.cpu_count()} cores" + (", with SYNTHETIC data." if is_synthetic else "."))
    for columns, rows in groupby(lines, key=tuple):
        print("", _row(columns), "|---" * len(columns) + "|", *(_row(row.values()) for row in rows), sep="\n")
    raise SystemExit("\n".join(not_run) or None)


def _row(cells) -> str:
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    main()
