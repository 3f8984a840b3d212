"""Follows docs/own-task.md as a reader would."""

import re
import subprocess

import duckdb
import numpy as np
import pandas as pd
import pytest

from support import BIN, PROJECT, Warehouse

PAGE = (PROJECT / "docs" / "own-task.md").read_text(encoding="utf-8")
# A block of code, with the line that leads up to it.
STEP = re.compile(r"([^\n]*)\n\n```(\w+)\n(.*?)```", re.DOTALL)
CLINIC_PATIENTS = 600
UNLABELLED = 40


def write_clinic(path, example):
    """The page's rows, and enough like them to train on."""
    random, count = np.random.default_rng(0), CLINIC_PATIENTS - 2
    age, bmi = random.integers(20, 85, count), random.normal(29, 5, count).round(1)
    is_case = random.random(count) < 1 / (1 + np.exp(7.5 - 0.05 * age - 0.12 * bmi))
    rows = {
        "patient_id": [f"D{number}" for number in range(count)],
        "age": age,
        "sex": random.choice(["F", "M"], count),
        "bmi": bmi,
        "smoker": random.choice(["yes", "no"], count),
        "hba1c": np.where(is_case, 7.5, 5.4),
        "has_diabetes": [""] * (UNLABELLED - 1) + list(np.where(is_case, "yes", "no")[UNLABELLED - 1 :]),
    }
    path.parent.mkdir()
    path.write_text(example + pd.DataFrame(rows).to_csv(index=False, header=False))


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    start = tmp_path_factory.mktemp("reader")
    project = start / "my_project"
    user = Warehouse(project / "data", project / "warehouse", project)
    environment = user.environment(RISKMART_DATA="", RISKMART_HOME="")
    environment["PATH"] = f"{BIN}:{environment['PATH']}"
    for lead, language, code in STEP.findall(PAGE):
        if language == "sh":
            folder = project if project.exists() else start
            done = subprocess.run(["sh", "-ec", code], cwd=folder, env=environment, capture_output=True, text=True)
            assert done.returncode == 0, done.stderr
            continue
        *key, name = re.findall("`(.+?)`", lead)
        path = project / name
        if lead.startswith("Create"):
            path.parent.mkdir(exist_ok=True)
            path.write_text(code)
        elif lead.startswith("Add under"):
            path.write_text(path.read_text().replace(f"  {key[0]}:\n", f"  {key[0]}:\n{code}"))
        elif lead.startswith("Add to"):
            path.write_text(path.read_text() + code)
        else:
            write_clinic(path, code)
    return user


def test_the_labels_are_those_that_the_page_defines(reader):
    rows = reader.frame("from marts.labels join marts.nhanes_patients using (patient_id) where task like '%tension'")
    measured = rows.dropna(subset=["systolic_mmhg", "diastolic_mmhg"])
    assert len(measured) > 200
    assert list(measured.label) == list((measured.systolic_mmhg >= 140) | (measured.diastolic_mmhg >= 90))
    assert list(rows.weight) == list(rows.training_weight) == list(rows.pooled_exam_weight)


def test_no_model_sees_what_defines_its_label(reader):
    used = reader.frame("select task, feature from ml.features join ml.runs using (run_id)").groupby("task").feature
    assert set(used.get_group("clinic_diabetes")) == {"age_years", "sex", "bmi", "is_smoker"}
    hypertension = set(used.get_group("nhanes_hypertension"))
    assert "age_years" in hypertension
    assert not hypertension & {"systolic_mmhg", "diastolic_mmhg", "pulse_pressure_mmhg", "rate_pressure_product"}


def test_the_new_source_is_scored_in_python_and_in_sql(reader):
    scores = reader.frame("from ml.scores order by patient_id")
    assert (len(scores), scores.label.isna().sum()) == (CLINIC_PATIENTS, UNLABELLED)
    exported = reader.frame((reader.project / "clinic.sql").read_text()).sort_values("patient_id")
    np.testing.assert_allclose(exported.probability, scores.probability, atol=1e-5)


def test_the_reports_give_the_seed_rows(reader):
    assert "Measured pressure of 140/90 mmHg or more" in (reader.project / "hypertension.html").read_text()
    assert "HbA1c is how diabetes is diagnosed." in (reader.project / "clinic.html").read_text()


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        (" as label", " as label, 2 as wieght", "int_clinic__labels has the column wieght"),
        ("has_diabetes as", "0.6 as", "a label other than 0, 1 or null"),
    ],
)
def test_a_slip_in_a_label_model_is_named(reader, tmp_path, right, wrong, message):
    model = reader.project / "models" / "intermediate" / "clinic" / "int_clinic__labels.sql"
    text = model.read_text()
    model.write_text(text.replace(right, wrong))
    selection = ["int_clinic__labels", "labels", "int_contract_problems"]
    done = reader.copy_to(tmp_path).dbt("build", "-s", *selection, "--exclude-resource-type", "unit_test")
    model.write_text(text)
    assert done.returncode != 0
    assert message in done.stdout


def test_a_mart_outside_the_marts_folder_is_named(reader, tmp_path):
    right = reader.project / "models" / "marts" / "clinic" / "clinic_codes.sql"
    wrong = right.rename(reader.project / "models" / right.name)
    done = reader.copy_to(tmp_path).dbt("compile", "-s", "sources")
    wrong.rename(right)
    assert "Move clinic_codes.sql into models/marts" in done.stdout


def test_a_described_feature_that_is_no_column_is_named(reader, tmp_path):
    user = reader.copy_to(tmp_path)
    with duckdb.connect(user.home / "private" / "snapshot.duckdb") as connection:
        connection.execute("alter table marts.clinic_patients rename bmi to body_mass")
    assert "lists bmi, which" in user.run("train", "clinic_diabetes").stderr
