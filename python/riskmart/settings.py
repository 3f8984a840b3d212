"""Where the dbt project, the raw files and everything written are."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from riskmart.errors import InputError

SYNTHETIC_MARKER = "SYNTHETIC.txt"


def bundled_project() -> Path:
    """riskmart's own dbt project: inside the package when it came from a wheel, else the checkout."""
    package = Path(__file__).resolve().parent
    return package / "project" if (package / "project").is_dir() else package.parents[1]


def project_folder() -> Path:
    """RISKMART_PROJECT, else the current folder if it is a riskmart project, else the bundled one."""
    named = os.environ.get("RISKMART_PROJECT")
    folder = Path(named or ".").resolve()
    if (folder / "dbt_project.yml").is_file() and (folder / "seeds" / "task_definitions.csv").is_file():
        return folder
    if named:
        raise InputError(f"{folder} is not a riskmart project. Correct RISKMART_PROJECT, or run `riskmart init`.")
    return bundled_project()


def data_folder() -> Path:
    """RISKMART_DATA, else data/ where that exists, else the synthetic sample."""
    default = Path("data") if Path("data").is_dir() else bundled_project() / "sample"
    folder = Path(os.environ.get("RISKMART_DATA") or default).resolve()
    if not folder.is_dir():
        raise InputError(f"There is no folder {folder}. Set RISKMART_DATA to the folder of raw files.")
    return folder


def memory_limit() -> str:
    """How much DuckDB holds before it spills to disk. profiles.yml has the same default."""
    limit = os.environ.get("RISKMART_MEMORY_LIMIT") or "3GB"
    if not re.fullmatch(r"[1-9][0-9]*(\.[0-9]+)? ?[MGT]i?B", limit, re.IGNORECASE):
        raise InputError(f"RISKMART_MEMORY_LIMIT is {limit!r}. Set it to a size such as 4GB or 800MB.")
    return limit


@dataclass(frozen=True)
class Home:
    """The layout of RISKMART_HOME."""

    root: Path

    @classmethod
    def from_environment(cls) -> "Home":
        return cls(Path(os.environ.get("RISKMART_HOME") or "warehouse").resolve())

    @property
    def analyst_file(self) -> Path:
        return self.root / "riskmart.duckdb"

    @property
    def runs(self) -> Path:
        return self.root / "runs"

    @property
    def champions(self) -> Path:
        return self.root / "champions.json"

    @property
    def scores(self) -> Path:
        return self.root / "scores"

    @property
    def drift(self) -> Path:
        return self.root / "drift"

    @property
    def studies(self) -> Path:
        return self.root / "studies"

    @property
    def refreshed(self) -> Path:
        return self.root / "refreshed.json"

    @property
    def spark_marts(self) -> Path:
        """Where local Spark writes the marts. profiles.yml names the folder above it."""
        return self.root / "spark" / "marts.db"

    @property
    def private(self) -> Path:
        return self.root / "private"

    @property
    def build_file(self) -> Path:
        """Where dbt writes. profiles.yml names the same path."""
        return self.private / "build" / "riskmart.duckdb"

    @property
    def snapshot(self) -> Path:
        return self.private / "snapshot.duckdb"

    @property
    def cache(self) -> Path:
        return self.private / "cache"

    @property
    def outdated_marker(self) -> Path:
        """Exists while the analysts' file lags behind the snapshot, the runs or the scores."""
        return self.private / "outdated"
