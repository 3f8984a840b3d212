import re
import shutil

import duckdb
import pytest

import riskmart
from riskmart.errors import OutputError, TaskError
from riskmart.exports.sql import checked, inputs
from riskmart.training import score
from support import Warehouse

TASK = "nhanes_diabetes"
LARGEST_GAP = """
    select count(*), count(exported.probability), max(abs(exported.probability - scores.probability))
    from ml.scores as scores
    full join ({query}) as exported
        on scores.patient_id = exported.patient_id and scores.index_date is not distinct from exported.index_date
"""


def export(task, tmp_path):
    riskmart.export(task, "sql", output=tmp_path / "risk.sql")
    return (tmp_path / "risk.sql").read_text()


def assert_same_as_scored(warehouse, query, scored):
    [(rows, exported, gap)] = warehouse.rows(LARGEST_GAP.format(query=query))
    assert rows == exported == scored
    assert gap < 1e-5


@pytest.mark.parametrize(
    ("task", "recipe"),
    [(TASK, "questionnaire"), ("pharmacy_diabetes", "default"), ("practice_fusion_diabetes", "best_levels")],
)
def test_the_file_gives_an_analyst_the_rows_of_ml_scores(warehouse, tmp_path, task, recipe):
    riskmart.train(task, recipe=recipe)
    query = export(task, tmp_path)
    assert "SYNTHETIC" in query.splitlines()[0]
    assert_same_as_scored(warehouse, query, riskmart.score(task)["scored"])


def test_scores_are_the_same_in_many_batches_and_many_pivots(warehouse, tmp_path, monkeypatch):
    task = "pharmacy_diabetes"
    riskmart.train(task)
    scored = riskmart.score(task)["scored"]
    monkeypatch.setattr(inputs, "CODES_A_PIVOT", 3)
    monkeypatch.setattr(checked, "BATCH_ROWS", 700)
    query = export(task, tmp_path)
    assert "codes_2 as (" in query
    assert_same_as_scored(warehouse, query, scored)
    monkeypatch.setattr(score, "BATCH_ROWS", 700)
    assert_same_as_scored(warehouse, query, riskmart.score(task)["scored"])


def test_a_release_that_scoring_refuses_is_left_out(warehouse, tmp_path):
    riskmart.train(TASK, recipe="questionnaire", where="cycle != '2017-2018'")
    with duckdb.connect(warehouse.home / "private" / "snapshot.duckdb") as connection:
        connection.execute("update marts.nhanes_patients set age_years = null where cycle = '2017-2018'")
    query, result = export(TASK, tmp_path), riskmart.score(TASK)
    assert [refusal["data_release"] for refusal in result["refused"]] == ["2017-2018"]
    assert_same_as_scored(warehouse, query, result["scored"])


def test_the_file_is_a_dbt_model_that_waits_for_the_marts(warehouse, tmp_path):
    riskmart.train(TASK)
    analyst = Warehouse(warehouse.data, warehouse.home, tmp_path / "project")
    riskmart.init(analyst.project)
    export(TASK, tmp_path)
    shutil.copy(tmp_path / "risk.sql", analyst.project / "models" / "marts")
    done = analyst.dbt("run", "-s", "labels+1,nhanes_codes+1,nhanes_patients+1,risk")
    assert done.returncode == 0, done.stdout
    riskmart.score(TASK)
    scores = dict(warehouse.rows("select patient_id, probability from ml.scores"))
    assert dict(analyst.built("select patient_id, probability from marts.risk")) == pytest.approx(scores, abs=1e-5)


def test_sql_that_differs_from_python_for_one_patient_is_not_written(warehouse, tmp_path, monkeypatch):
    riskmart.train(TASK, recipe="questionnaire")
    right = export(TASK, tmp_path)
    [(one,)] = warehouse.rows(f"select max(patient_id) from marts.labels where task = '{TASK}'")
    faults = {
        f"select * replace (probability + if(patient_id = '{one}', 2e-5, 0) as probability) from right_": "up to 2e-05",
        f"from right_ where patient_id != '{one}'": "up to nan",
        f"from right_ union all from right_ where patient_id = '{one}'": "other rows",
    }
    for fault, message in faults.items():
        monkeypatch.setattr(checked, "scoring_query", lambda *_, fault=fault: f"with right_ as ({right}) {fault}")
        with pytest.raises(OutputError, match=re.escape(message)):
            export(TASK, tmp_path)
        assert (tmp_path / "risk.sql").read_text() == right


def test_a_paper_s_task_is_not_exported(warehouse, tmp_path):
    riskmart.train("nhanes_diabetes_paper", recipe="questionnaire")
    with pytest.raises(TaskError, match="not for scoring"):
        export("nhanes_diabetes_paper", tmp_path)
