"""Training on a folder of Parquet marts. tests/spark does so on those that Spark itself wrote."""

import duckdb
import pandas as pd
import pytest

import riskmart
from riskmart.errors import TaskError, WarehouseError
from riskmart.training import marts
from support import quick_recipe

TASK = "pharmacy_diabetes"


@pytest.fixture
def folder(warehouse, tmp_path):
    folder = tmp_path / "marts.db"
    folder.mkdir()
    with duckdb.connect(warehouse.home / "riskmart.duckdb", read_only=True) as database:
        names = database.execute("select table_name from duckdb_tables() where schema_name = 'marts'").fetchall()
        for (name,) in names:
            (folder / name).mkdir()
            database.execute(f"copy marts.{name} to '{folder / name}/part-0.parquet'")
    (folder / "whole_build").mkdir()
    return folder


def test_marts_that_fit_give_the_warehouse_s_run_in_a_home_with_no_build(folder, tmp_path, monkeypatch):
    recipe, figures = quick_recipe(tmp_path / "quick.yml"), "select data_fingerprint, patient_share from ml.runs"
    riskmart.train(TASK, recipe=recipe)
    expected = riskmart.query(figures)
    monkeypatch.setenv("RISKMART_HOME", str(tmp_path / "elsewhere"))
    riskmart.train(TASK, recipe=recipe, marts=folder)
    assert riskmart.query(figures).values.tolist() == [[expected.data_fingerprint.item(), 1]]
    riskmart.report(TASK, output=tmp_path / "report.html")


def test_marts_past_memory_are_sampled_by_whole_patients(warehouse, folder, tmp_path, monkeypatch):
    # A second labelled index date for everyone, so that a sample of rows would split patients.
    for mart in ("labels", "pharmacy_patients", "pharmacy_codes"):
        earlier = f"select * replace (index_date - 3650 as index_date) from '{folder / mart}/part-0.parquet'"
        duckdb.execute(f"copy ({earlier} where index_date is not null) to '{folder / mart}/part-1.parquet'")
    [(labelled, rows)] = warehouse.rows(f"select count(label), count(*) from marts.labels where task = '{TASK}'")
    monkeypatch.setattr(marts, "_memory_bytes", lambda _: 3_000_000 * (1 + marts.fits_at_once()))

    run = riskmart.train(TASK, recipe=quick_recipe(tmp_path / "quick.yml"), marts=folder)
    dates = riskmart.query("select count(*) as n from ml.predictions where model = 'final' group by patient_id").n
    assert 0.1 < run["patient_share"] < 0.9
    assert set(dates) == {2}
    assert len(dates) / labelled == pytest.approx(run["patient_share"], abs=0.05)
    steps = pd.read_parquet(warehouse.home / "runs" / run["run_id"] / "cohort_steps.parquet")
    assert "random sample" in steps.step[0]
    assert steps.rows.sum() == 2 * rows


def test_marts_of_an_unfinished_build_are_refused(folder):
    (folder / "whole_build").rmdir()
    with pytest.raises(WarehouseError, match="whole, passing Spark build"):
        riskmart.train(TASK, marts=folder)


def test_a_damaged_file_is_named(folder):
    (folder / "labels" / "part-0.parquet").write_bytes(b"half")
    with pytest.raises(WarehouseError, match=r"labels/part-0\.parquet"):
        riskmart.train(TASK, marts=folder)


def test_a_patient_mart_that_is_a_view_is_refused_in_plain_words(warehouse, tmp_path):
    riskmart.train(TASK, recipe=quick_recipe(tmp_path / "quick.yml"))
    warehouse.change_marts(
        "alter table marts.pharmacy_patients rename to stored",
        "create view marts.pharmacy_patients as from marts.stored",
    )
    for command in (riskmart.train, riskmart.score):
        with pytest.raises(TaskError, match="must be a table"):
            command(TASK)
