import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock

from support import SAMPLE, Warehouse


@pytest.fixture(scope="session")
def build_once(tmp_path_factory):
    """Builds a warehouse once for all test processes. Tests that write to it take a copy."""
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared

    def build(name, data):
        warehouse = Warehouse(data, shared / name)
        with FileLock(shared / f"{name}.lock"):
            if not (warehouse.home / "riskmart.duckdb").exists():
                warehouse.json("build")
        return warehouse

    return build


@pytest.fixture(scope="session")
def sample_warehouse(build_once):
    return build_once("sample_home", SAMPLE)


@pytest.fixture
def warehouse(sample_warehouse, tmp_path, monkeypatch):
    """A built warehouse of the test's own, which the Python API uses too."""
    own = sample_warehouse.copy_to(tmp_path)
    monkeypatch.setenv("RISKMART_DATA", str(own.data))
    monkeypatch.setenv("RISKMART_HOME", str(own.home))
    yield own
    shutil.rmtree(own.home, ignore_errors=True)


def _folder_from(variable, holding):
    if not os.environ.get(variable):
        pytest.skip(f"set {variable} to the folder of {holding}")
    return Path(os.environ[variable])


@pytest.fixture(scope="session")
def real_data():
    return _folder_from("RISKMART_TEST_DATA", "real raw files")


@pytest.fixture(scope="session")
def reference():
    return _folder_from("RISKMART_TEST_REFERENCE", "expected/ and lookup/")


@pytest.fixture(scope="session")
def real_warehouse(build_once, real_data):
    return build_once("real_home", real_data)
