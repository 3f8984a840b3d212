"""Runs stored by earlier releases still open. Do not remake one to get this to pass."""

import json
import pickle
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse

import riskmart
from riskmart.errors import RunError
from riskmart.estimators.matrix import FeatureMatrix
from riskmart.settings import Home
from riskmart.store.record import FORMAT_VERSION, list_runs, read_run
from riskmart.store.run_folder import open_run

STORED = Path(__file__).with_name("stored_runs")


def install(warehouse, version=1):
    shutil.copytree(STORED / f"format-{version}/runs", warehouse.home / "runs", dirs_exist_ok=True)
    [run] = list_runs(Home(STORED / f"format-{version}"))
    return run


def edit_record(folder, **fields):
    record = folder / "run.json"
    record.write_text(json.dumps(json.loads(record.read_text()) | fields))


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_stored_run_opens_and_gives_the_risks_that_it_gave(warehouse, version):
    run = install(warehouse, version)
    riskmart.promote(run.run_id)
    [listed] = riskmart.runs().itertuples()
    assert listed.is_champion
    assert 0.5 < listed.cv_auc < 1
    ensemble, layout = open_run(Home(warehouse.home), run)
    expected = np.load(STORED / f"format-{version}/expected.npz")
    codes = sparse.csr_array(expected["codes"])
    matrix = FeatureMatrix(expected["numbers"], codes, tuple(layout["numbers"]), tuple(layout["codes"]))
    np.testing.assert_allclose(ensemble.probabilities(matrix), expected["probabilities"], atol=1e-6)


def test_a_later_format_is_refused_but_a_new_field_is_not(warehouse):
    run, home = install(warehouse), Home(warehouse.home)
    edit_record(home.runs / run.run_id, added_later=1)
    assert read_run(home, run.run_id) == run
    edit_record(home.runs / run.run_id, format_version=FORMAT_VERSION + 1)
    with pytest.raises(RunError, match="stored by a later riskmart"):
        riskmart.promote(run.run_id)


class Touch:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_opening_a_run_executes_nothing_from_it(warehouse, tmp_path):
    run = replace(install(warehouse), checksums={})
    (warehouse.home / "runs" / run.run_id / "model.skops").write_bytes(pickle.dumps(Touch(tmp_path / "ran")))
    with pytest.raises(RunError, match="cannot be opened"):
        open_run(Home(warehouse.home), run)
    assert not (tmp_path / "ran").exists()


def test_runs_are_deleted_on_request_unless_in_use(warehouse):
    run, runs = install(warehouse), warehouse.home / "runs"
    for name in ("spare", "damaged"):
        edit_record(shutil.copytree(runs / run.run_id, runs / name), run_id=name)
    (runs / "damaged/run.json").unlink()
    riskmart.promote(run.run_id)
    for refused, cause in ((run.run_id, "is the champion"), ("..", "There is no run")):
        with pytest.raises(RunError, match=cause):
            riskmart.delete("spare", refused)
    assert len(riskmart.runs()) == 2
    warehouse.json("delete", "spare", "damaged")
    assert [folder.name for folder in runs.iterdir()] == [run.run_id]
    assert warehouse.rows("select run_id from ml.runs") == [(run.run_id,)]
