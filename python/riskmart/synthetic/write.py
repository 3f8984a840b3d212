"""`riskmart sample`: a folder of synthetic raw files, marked as such."""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from riskmart.errors import InputError
from riskmart.settings import SYNTHETIC_MARKER
from riskmart.synthetic.nhanes import write_nhanes
from riskmart.synthetic.pharmacy import write_pharmacy
from riskmart.synthetic.practice_fusion import write_practice_fusion

WRITERS: dict[str, Callable[[Path, int, np.random.Generator], None]] = {
    "nhanes": write_nhanes,
    "pharmacy": write_pharmacy,
    "practice_fusion": write_practice_fusion,
}
FEWEST_PATIENTS = 100
MOST_PATIENTS = 2_000_000
NOTICE = "These files are synthetic, written by `riskmart sample`. They describe no real person.\n"


def write_sample(output: Path, patients: int, seed: int) -> dict[str, Any]:
    if not FEWEST_PATIENTS <= patients <= MOST_PATIENTS:
        raise InputError(f"--patients must be between {FEWEST_PATIENTS} and {MOST_PATIENTS:,}.")
    folders = {source: output / source for source in WRITERS}
    for folder in folders.values():
        if folder.exists() and any(folder.iterdir()) and not (folder / SYNTHETIC_MARKER).exists():
            raise InputError(f"{folder} holds files that are not synthetic. Choose another --output.")
    for source, folder in folders.items():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        (folder / SYNTHETIC_MARKER).write_text(NOTICE, encoding="utf-8")
        WRITERS[source](folder, patients, np.random.default_rng(seed))
    return {"output": str(output.resolve()), "patients": patients, "is_synthetic": True}
