"""run.json: what a run was trained on, and how."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from riskmart.errors import RunError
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
    format_version: int = FORMAT_VERSION


def write_run(folder: Path, run: Run) -> None:
    (folder / "run.json").write_text(json.dumps(asdict(run), indent=2), encoding="utf-8")


def read_run(home: Home, run_id: str) -> Run:
    if run_id not in _run_ids(home):
        raise RunError(f"There is no run {run_id!r} in {home.runs}. `riskmart runs` lists them.")
    path = home.runs / run_id / "run.json"
    try:
        fields = json.loads(path.read_text(encoding="utf-8"))
        if fields["format_version"] > FORMAT_VERSION:
            raise RunError(f"Run {run_id} was stored by a later riskmart. Upgrade to open it.")
        return Run(**fields)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise RunError(f"{path} is damaged. Restore it, or move its folder out of {home.runs}.") from error


def list_runs(home: Home) -> list[Run]:
    """Oldest first."""
    return sorted((read_run(home, run_id) for run_id in _run_ids(home)), key=lambda run: run.created_at)


def _run_ids(home: Home) -> list[str]:
    return [folder.name for folder in home.runs.glob("[!.]*") if folder.is_dir()]
