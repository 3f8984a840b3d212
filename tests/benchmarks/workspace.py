"""The benchmarks' raw files, warehouse and peers, each made once in a scratch folder."""

import shutil
import subprocess
import sys
from contextlib import chdir
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import duckdb

from measure import BIN, PROJECT, Measured, measure
from riskmart.progress import say
from riskmart.settings import Home

PYTHON_PEERS = {
    "autogluon": ["autogluon.tabular[lightgbm,catboost]", "pyarrow"],
    "featuretools": ["featuretools", "setuptools<80", "pandas<3"],
}
R_PACKAGES = ("caret", "glmnet", "randomForest")


class UnavailableError(Exception):
    """A benchmark lacks its data or its peer."""


@dataclass
class Workspace:
    data: Path
    scratch: Path

    def fresh(self, name: str) -> Path:
        shutil.rmtree(self.scratch / name, ignore_errors=True)
        (self.scratch / name).mkdir(parents=True)
        return self.scratch / name

    def source(self, name: str) -> Path:
        """A source's raw files. With no pharmacy/, MEPS is mapped to it."""
        if (self.data / name).is_dir():
            return self.data / name
        if name == "pharmacy" and (self.data / "meps").is_dir():
            return self._meps
        raise UnavailableError(f"{self.data} has no {name}/.")

    def linked(self, name: str, sources: dict[str, Path]) -> Path:
        """A data folder of links."""
        folder = self.fresh(name)
        for place, files in sources.items():
            (folder / place).parent.mkdir(exist_ok=True)
            (folder / place).symlink_to(files)
        return folder

    @cached_property
    def all_sources(self) -> Path:
        return self.linked("data", {name: self.source(name) for name in ("nhanes", "practice_fusion", "pharmacy")})

    @cached_property
    def home(self) -> Home:
        """A warehouse of all three sources."""
        home = Home(self.fresh("home"))
        riskmart(self.all_sources, home.root, "build")
        return home

    def python_of(self, peer: str) -> Path:
        folder = self.scratch / "peers" / peer
        if not (folder / "installed").exists():
            say(f"Installing {peer} in {folder}.")
            subprocess.run([sys.executable, "-m", "venv", folder], check=True)
            subprocess.run([folder / "bin/python", "-m", "pip", "install", "--quiet", *PYTHON_PEERS[peer]], check=True)
            (folder / "installed").touch()
        return folder / "bin/python"

    def rscript(self) -> Path:
        folder, loading = self.scratch / "peers" / "r", "; ".join(f"library({name})" for name in R_PACKAGES)
        for found in filter(None, map(shutil.which, (folder / "bin/Rscript", "Rscript"))):
            if subprocess.run([found, "-e", loading], capture_output=True).returncode == 0:
                return Path(found)
        if not shutil.which("micromamba"):
            raise UnavailableError(f"It needs Rscript with {', '.join(R_PACKAGES)}, or micromamba to install them.")
        packages = [f"r-{name.lower()}" for name in R_PACKAGES]
        subprocess.run(["micromamba", "create", "-q", "-y", "-p", folder, "-c", "conda-forge", *packages], check=True)
        return folder / "bin/Rscript"

    @cached_property
    def _meps(self) -> Path:
        folder = self.linked("meps", {"meps": self.data / "meps"})
        (folder / "pharmacy").mkdir()
        with chdir(folder), duckdb.connect() as database:
            database.execute((PROJECT / "docs/examples/meps.sql").read_text())
        return folder / "pharmacy"


def riskmart(data: Path, home: Path, *arguments: object) -> Measured:
    return measure(BIN / "riskmart", *arguments, RISKMART_DATA=data, RISKMART_HOME=home)


def dbt(data: Path, home: Path, *arguments: object) -> Measured:
    paths = {"DBT_TARGET_PATH": home / "target", "DBT_LOG_PATH": home / "logs"}
    return measure(BIN / "dbt", *arguments, RISKMART_DATA=data, RISKMART_HOME=home, **paths)
