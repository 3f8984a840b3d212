"""run.json: what a run was trained on, and how."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from riskmart.errors import LaterFormatError, RunError
from riskmart.progress import say
from riskmart.settings import Home

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Run:
    run_id: str
    task: str
    recipe: str
    recipe_settings: dict[str, Any]
    created_at: str
    is_synthetic: bool
    uses_labs: bool
    where_condition: str | None
    holdout_condition: str | None
    folds: str
    seed: int
    training_rows: int
    training_positives: int
    training_releases: list[str]
    data_fingerprint: str
    versions: dict[str, str]
    # Releases that hold some of the training patients under other ids.
    overlapping_releases: list[str] = field(default_factory=list)
    # Where to look for a user's recipe file. Empty for a built-in recipe.
    recipe_paths: list[str] = field(default_factory=list)
    # The SHA-256 of each other file in the run's folder.
    checksums: dict[str, str] = field(default_factory=dict)
    format_version: int = FORMAT_VERSION
    # The study that `riskmart reproduce` made it for, and whether it was given barred features.
    study: str | None = None
    is_leaky: bool = False
    # Under 1 if it read a sample of the patients, as the marts exceeded memory.
    patient_share: float = 1.0


def write_run(folder: Path, run: Run) -> None:
    (folder / "run.json").write_text(json.dumps(asdict(run), indent=2), encoding="utf-8")


def read_run(home: Home, run_id: str) -> Run:
    path = folder_of(home, run_id) / "run.json"
    try:
        fields = json.loads(path.read_text(encoding="utf-8"))
        if fields["format_version"] > FORMAT_VERSION:
            raise LaterFormatError(f"Run {run_id} was stored by a later riskmart. Upgrade to open it.")
        # A later release may add a field without a new format.
        run = Run(**{name: value for name, value in fields.items() if name in Run.__dataclass_fields__})
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise RunError(f"{path} is damaged. Restore it, or train again and `riskmart delete {run_id}`.") from error
    if run.run_id != run_id:
        raise RunError(f"{path.parent} holds run {run.run_id}. Give the folder that name, or move it away.")
    return run


def list_runs(home: Home) -> list[Run]:
    """Oldest first. One that cannot be read is left out, with a warning."""
    runs = []
    for run_id in _run_ids(home):
        try:
            runs.append(read_run(home, run_id))
        except RunError as error:
            say(f"Warning: {error}")
    return sorted(runs, key=lambda run: run.created_at)


def folder_of(home: Home, run_id: str) -> Path:
    if run_id not in _run_ids(home):
        raise RunError(f"There is no run {run_id!r} in {home.runs}. `riskmart runs` lists them.")
    return home.runs / run_id


def checksum(path: Path) -> str:
    with path.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def check_files(home: Home, run: Run) -> None:
    for name, expected in run.checksums.items():
        path = home.runs / run.run_id / name
        if not path.is_file() or checksum(path) != expected:
            raise RunError(f"{path} is damaged or missing. Restore it, promote another run, or `riskmart refresh`.")


def _run_ids(home: Home) -> list[str]:
    return [folder.name for folder in home.runs.glob("[!.]*") if folder.is_dir()]
