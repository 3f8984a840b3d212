"""Raw files of more patients than the real ones have."""

import shutil
from collections.abc import Callable
from pathlib import Path

import duckdb
import numpy as np

from riskmart.settings import SYNTHETIC_MARKER
from riskmart.sql import literal
from riskmart.synthetic.pharmacy import DATATHON, write_pharmacy
from workspace import Workspace

LOOK_UP_KEYS = ("ConditionGuid", "SmokingStatusGuid")


def practice_fusion_copies(workspace: Workspace, copies: int) -> Path:
    """The source's folder, with its training patients repeated under new ids."""
    original = workspace.source("practice_fusion") / "trainingSet"

    def write(folder: Path) -> None:
        shutil.copytree(original, folder / "trainingSet")
        for file in original.glob("training_Sync*.csv") if copies > 1 else ():
            rows = f"read_csv({literal(file)}, all_varchar = true, allow_quoted_nulls = false)"
            keys = [name for name in duckdb.sql(f"from {rows}").columns if "Guid" in name and name not in LOOK_UP_KEYS]
            if keys:
                new_keys = ", ".join(f"upper(md5({key} || copy)::uuid::varchar) as {key}" for key in keys)
                _copy(rows, new_keys, copies, folder / "trainingSet" / file.name, "(force_quote *)")

    return _kept(workspace, f"practice_fusion-{workspace.data.name}-{copies}", write)


def pharmacy_copies(workspace: Workspace, copies: int) -> Path:
    def write(folder: Path) -> None:
        for file in workspace.source("pharmacy").iterdir():
            if file.stem in ("patients", "fills"):
                _copy(literal(file), "patient_id || '-' || copy as patient_id", copies, folder / file.name)
            else:
                shutil.copy(file, folder)

    return _kept(workspace, f"pharmacy-{workspace.data.name}-{copies}", write)


def datathon(workspace: Workspace, patients: int) -> Path:
    """Synthetic files in the Melbourne Datathon's layout, with about 105 fills a patient."""

    def write(folder: Path) -> None:
        write_pharmacy(folder, patients, np.random.default_rng(0), DATATHON)
        (folder / SYNTHETIC_MARKER).touch()

    return _kept(workspace, f"datathon-{patients}", write)


def _copy(rows: str, new_keys: str, copies: int, target: Path, options: str = "") -> None:
    query = f"select original.* replace ({new_keys}) from range({copies}) as copies(copy), {rows} as original"
    duckdb.execute(f"copy ({query}) to {literal(target)} {options}")


def _kept(workspace: Workspace, name: str, write: Callable[[Path], None]) -> Path:
    """Written once, and used by later runs too."""
    if not (workspace.scratch / name).exists():
        write(draft := workspace.fresh("draft"))
        draft.rename(workspace.scratch / name)
    return workspace.scratch / name
