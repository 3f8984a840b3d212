"""The Practice Fusion models from raw files. Each run here builds only those models."""

import math
import shutil

import duckdb
import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import riskmart
from riskmart.synthetic.practice_fusion import write_practice_fusion
from support import SAMPLE, Warehouse

TASK = "practice_fusion_diabetes"
FILES = SAMPLE / "practice_fusion"
ODD_TEXT = ["=cmd|'x'!A1", '<script>"{{ 1 }}"</script>', "Two\nlines", "Podiatry", "podiatry", "Podiatry."]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs dbt on a folder, and gives what it built. One home serves all, so that the project is parsed once."""
    home = tmp_path_factory.mktemp("home")

    def run(data, *selection):
        warehouse = Warehouse(data, home)
        options = ["--indirect-selection", "cautious", "--exclude-resource-type", "unit_test"]
        done = warehouse.dbt("build", "--select", *selection, *options)
        built = shutil.copy(home / "private" / "build" / "riskmart.duckdb", data)
        return done, duckdb.connect(built, read_only=True)

    return run


def build(run, data):
    done, database = run(data, *(f"+int_practice_fusion__{model}" for model in ("labels", "features", "data_quality")))
    assert done.returncode == 0, done.stdout
    return database


def read(folder, table, prefix="training"):
    return pd.read_csv(folder / f"{prefix}Set" / f"{prefix}_Sync{table}.csv", dtype=str, keep_default_na=False)


def write(folder, table, rows, prefix="training"):
    rows.to_csv(folder / f"{prefix}Set" / f"{prefix}_Sync{table}.csv", index=False)


def append(folder, table, **columns):
    rows = read(folder, table)
    write(folder, table, pd.concat([rows, pd.DataFrame(columns)]).fillna("NULL"))


@pytest.fixture
def files(tmp_path):
    return shutil.copytree(FILES, tmp_path / "practice_fusion")


def test_the_committed_sample_is_what_the_generator_writes_and_has_all_17_tables(tmp_path):
    write_practice_fusion(tmp_path, 1500, np.random.default_rng(0))
    assert [len(list(folder.iterdir())) for folder in tmp_path.iterdir()] == [17, 17]
    for file in tmp_path.rglob("*.csv"):
        assert file.read_text("utf-8") == (FILES / file.relative_to(tmp_path)).read_text("utf-8"), file.name


def plant_diabetes(files):
    """Gives every diabetic codes, drugs, supplies, prescriptions, an allergy and tests that say so."""
    patients = read(files, "Patient").query("DMIndicator == '1'").PatientGuid.to_numpy()
    visits = read(files, "Transcript").groupby("PatientGuid").TranscriptGuid.first()[patients].to_numpy()
    own_diagnoses = read(files, "Diagnosis").groupby("PatientGuid").DiagnosisGuid.last()[patients].to_numpy()
    codes = ["250.00", "357.2", "v58.67", "36201"]
    drugs = ["Glucophage (metFORMIN) oral tablet", "Lantus", "OneTouch Ultra test strips", "simvastatin-sitagliptin"]
    for code, drug in zip(codes, drugs, strict=True):
        ids = patients + code
        append(files, "Diagnosis", DiagnosisGuid=ids, PatientGuid=patients, ICD9Code=code, StartYear=1990, Acute=1)
        append(files, "TranscriptDiagnosis", TranscriptGuid=visits, DiagnosisGuid=ids)
        of_patient = {"MedicationGuid": ids, "PatientGuid": patients}
        append(files, "Medication", **of_patient, MedicationName=drug, DiagnosisGuid=own_diagnoses, Schedule="2")
        append(files, "Prescription", **of_patient, PrescriptionGuid=ids, NumberOfRefills="9", GenericAllowed=1)
        append(files, "TranscriptMedication", TranscriptGuid=visits, MedicationGuid=ids)
    allergy = {"AllergyType": "Medication", "ReactionName": "Nausea", "SeverityName": "Severe", "StartYear": 2000}
    append(files, "Allergy", AllergyGuid=patients, PatientGuid=patients, MedicationName="Metformin", **allergy)
    append(files, "LabResult", LabResultGuid=patients, PatientGuid=patients)
    append(files, "LabPanel", LabPanelGuid=patients, LabResultGuid=patients, PanelName="Basic Metabolic Panel")
    test = {"HL7Text": "Glucose, Serum", "IsAbnormalValue": 1}
    append(files, "LabObservation", LabObservationGuid=patients, LabPanelGuid=patients, **test)
    return len(patients)


def test_planted_diabetes_and_the_order_of_rows_change_nothing_that_a_model_sees(run, files, sample_warehouse):
    """With the same cohort, folds and allowed features, the AUC cannot move."""
    diabetics = plant_diabetes(files)
    for file in files.rglob("*_Sync*.csv"):
        pd.read_csv(file, dtype=str, keep_default_na=False).sample(frac=1, random_state=0).to_csv(file, index=False)
    planted = build(run, files.parent)
    codes = "from marts.practice_fusion_codes"
    assert len(planted.sql(f"{codes} where feature = 'icd9:357.2'").fetchall()) == diabetics

    barred_topics = sample_warehouse.rows(
        f"select distinct topic from marts.feature_catalog where list_contains(leaks_into, '{TASK}')"
    )
    topics = dict(planted.sql("select feature, topic from intermediate.int_practice_fusion__features").fetchall())
    before, after = set(sample_warehouse.rows(codes)), set(planted.sql(codes).fetchall())
    assert [row for row in before ^ after if (topics[row[2]],) not in barred_topics] == []

    patients = "from marts.practice_fusion_patients order by patient_id"
    assert planted.sql(patients).fetchall() == sample_warehouse.rows(patients)
    cohort = f"select patient_id, label, fold_group from {{}} where task = '{TASK}' order by all"
    labels = planted.sql(cohort.format("intermediate.int_practice_fusion__labels")).fetchall()
    assert labels == sample_warehouse.rows(cohort.format("marts.labels"))


def test_a_missing_table_gives_nulls_and_odd_text_stays_text(run, files):
    (files / "testSet" / "test_SyncDiagnosis.csv").unlink()
    (files / "testSet" / "notes.csv").write_text("not, a\ntable")
    visits = read(files, "Transcript")
    visits.loc[: len(ODD_TEXT) - 1, "PhysicianSpecialty"] = ODD_TEXT
    write(files, "Transcript", visits)
    prescriptions = read(files, "Prescription")
    prescriptions.loc[:2, ["Quantity", "NumberOfRefills"]] = [["#90", "2.0"], ["30 tabs", "PRN"], ["1,000", "3 times"]]
    write(files, "Prescription", prescriptions[:3])
    built = build(run, files.parent)

    counted = "select kaggle_set, bool_and(diagnosis_count is null), bool_or(diagnosis_count is null)"
    by_set = built.sql(f"{counted} from marts.practice_fusion_patients group by all order by all").fetchall()
    assert by_set == [("test", True, True), ("training", False, False)]
    reasons = "select distinct label is null, not_scored_because from intermediate.int_practice_fusion__labels"
    assert set(built.sql(reasons).fetchall()) == {(True, "the test set lacks SyncDiagnosis"), (False, None)}
    missing = "select table_name from intermediate.int_practice_fusion__data_quality where outcome = 'missing'"
    assert built.sql(missing).fetchall() == [("SyncDiagnosis",)]
    for relation in ("marts.practice_fusion_codes", "intermediate.int_practice_fusion__features"):
        assert {f"specialty:{text}" for text in ODD_TEXT} <= set(built.sql(f"from {relation}").df().feature)
    read_as = "select quantity, refills from staging.stg_practice_fusion__prescriptions where source_file like 'tr%'"
    assert set(built.sql(read_as).fetchall()) == {(90, 2), (30, None), (None, 3)}


def test_what_would_be_misread_stops_the_build(run, files):
    write(files, "Patient", read(files, "Patient").drop(columns="DMIndicator"))
    for prefix, column, factor in (("training", "Height", 2.54), ("test", "Weight", 0.4536)):
        visits = read(files, "Transcript", prefix)
        visits[column] = (pd.to_numeric(visits[column], errors="coerce") * factor).round(1)
        write(files, "Transcript", visits, prefix)
    write(files, "Diagnosis", read(files, "Diagnosis").replace({"ICD9Code": {"401.9": "I10", "272.4": "E78.5"}}))
    done, _ = run(files.parent, "+int_practice_fusion__problems")
    assert done.returncode != 0
    for message in (
        "training_SyncPatient.csv has no column DMIndicator",
        "training_SyncTranscript.csv: Height is not in inches",
        "test_SyncTranscript.csv: Weight is not in pounds",
        "training_SyncDiagnosis.csv has ICD-10 codes in ICD9Code",
    ):
        assert message in done.stdout


def test_a_label_of_2_is_refused(run, files):
    patients = read(files, "Patient")
    patients.loc[5, "DMIndicator"] = "2"
    write(files, "Patient", patients)
    done, _ = run(files.parent, "stg_practice_fusion__patients")
    assert done.returncode != 0
    assert "training_SyncPatient.csv" in done.stdout
    assert "DMIndicator" in done.stdout


def recompute(folder, patient_ids):
    """Some features from the raw files in pandas, sharing nothing with the models or their seeds."""
    tables = ("Patient", "Transcript", "Diagnosis", "Medication", "Prescription", "Allergy")
    raw = {table: read(folder, table).loc[lambda rows: rows.PatientGuid.isin(patient_ids)] for table in tables}
    links = read(folder, "TranscriptDiagnosis").drop_duplicates(["TranscriptGuid", "DiagnosisGuid"])
    mentions = links.DiagnosisGuid.value_counts()
    for patient_id in patient_ids:
        patient, visits, diagnoses, drugs, prescriptions, allergies = (
            raw[table][raw[table].PatientGuid == patient_id] for table in tables
        )
        numbers = visits.drop(columns="PhysicianSpecialty").apply(pd.to_numeric, errors="coerce")
        years = numbers.VisitYear[numbers.VisitYear > 0]
        temperatures = numbers.Temperature[numbers.Temperature.between(90, 108)]
        systolic = numbers.SystolicBP[numbers.SystolicBP.between(60, 270)]
        systolic = systolic[~numbers.DiastolicBP.between(systolic.reindex(numbers.index).clip(30), 160)]
        heights = numbers.Height[numbers.Height.between(44, 84)]
        weights = numbers.Weight[numbers.Weight.between(65, 700)]
        weights = weights[(abs(weights / weights.median() - 1) <= 0.25) | (len(weights) < 3)]
        stems = diagnoses.ICD9Code.str.upper().str.split(".").str[0]
        lipids = diagnoses[stems == "272"]
        scores = [
            (1 + math.log(max(int(stop.replace("NULL", "2012")) - (int(start) or 9999), 0) + 1))
            * (2 if acute == "1" else 1)
            / (1 if stop == "NULL" else 2)
            for start, stop, acute in lipids[["StartYear", "StopYear", "Acute"]].to_numpy()
        ]
        named = drugs[drugs.MedicationName != "NULL"]
        prescriptions = prescriptions[prescriptions.MedicationGuid.isin(named.MedicationGuid)]
        severities = allergies.SeverityName.map({"Very Mild": 1, "Mild": 2, "Modest": 3, "Severe": 4})
        yield {
            "age_years": 2012 - int(patient.YearOfBirth.item()),
            "visit_count": len(visits),
            "years_since_last_visit": 2012 - years.max(),
            "range_temperature_f": temperatures.max() - temperatures.min(),
            "last_year_max_systolic_mmhg": systolic[numbers.VisitYear == years.max()].max(),
            "median_weight_lb": weights.median(),
            "max_bmi": weights.max() * 0.45359237 / (heights.median() * 0.0254) ** 2,
            "specialty:Internal Medicine": (visits.PhysicianSpecialty == "Internal Medicine").sum(),
            "diagnosis_count": len(diagnoses),
            "treated_diagnosis_count": diagnoses.DiagnosisGuid.isin(named.DiagnosisGuid).sum(),
            "diagnosis_mention_count": mentions.reindex(diagnoses.DiagnosisGuid).sum(),
            "icd9:401": (stems == "401").sum(),
            "icd9:V58": (stems == "V58").sum(),
            "diagnoses:circulatory": stems.between("390", "459").sum(),
            "diagnosis_score:lipid_disorders": sum(scores),
            "medication_count": len(named),
            "ingredient:lisinopril": named.MedicationName.str.contains("lisinopril", case=False).sum(),
            "prescriptions_per_year": len(prescriptions) / (years.max() - years.min() + 1),
            "refill_count": pd.to_numeric(prescriptions.NumberOfRefills, errors="coerce").sum(),
            "severe_allergy_count": (severities == 4).sum(),
            "allergen:medication": max(severities[allergies.AllergyType == "Medication"], default=0),
        }


@pytest.mark.parametrize("name", ["sample_warehouse", "real_warehouse"])
def test_features_match_a_recomputation_from_the_raw_files(name, request):
    warehouse = request.getfixturevalue(name)
    with duckdb.connect(warehouse.home / "riskmart.duckdb", read_only=True) as database:
        # The recomputation knows nothing of the bars, so it takes patients with no barred row.
        mart = database.sql(f"""
            from marts.practice_fusion_patients
            where kaggle_set = 'training' and patient_id not in (
                select patient_id from marts.practice_fusion_codes join marts.feature_rulings using (feature)
                where task = '{TASK}'
            )
            order by md5(patient_id) limit 120
        """).df()
        codes = database.sql("from marts.practice_fusion_codes semi join mart using (patient_id)").df()
    codes = codes.pivot(index="patient_id", columns="feature", values="value").reindex(mart.patient_id).fillna(0)
    expected = pd.DataFrame(recompute(warehouse.data / "practice_fusion", list(mart.patient_id)), dtype=float)
    actual = mart.join(codes, on="patient_id").reindex(columns=expected.columns, fill_value=0).astype(float)
    assert_frame_equal(actual, expected, rtol=0, atol=0.006)


def test_the_real_mess_is_counted(real_warehouse):
    tasks = {task: counts for task, *counts in real_warehouse.rows("select task, labelled, positive from marts.tasks")}
    assert tasks[f"{TASK}_paper"] == [9948, 1904]
    # Of the 9,836 with a named medication, one has only a diabetes drug.
    assert tasks[TASK][0] == 9835
    quality = "select table_name || ' ' || outcome, sum(row_count) from marts.data_quality group by all"
    counts = dict(real_warehouse.rows(quality))
    assert counts["SyncDiagnosis read"] == 94_830
    assert counts["SyncLabPanel orphaned"] > 4352
    assert counts["SyncMedication classed"] > 19 * counts["SyncMedication unclassed"]
    features = "select count(distinct feature) from marts.practice_fusion_codes"
    assert real_warehouse.rows(features)[0][0] > 1000


def test_the_sample_trains_and_its_test_set_is_scored(warehouse):
    riskmart.train(TASK)
    riskmart.score(TASK)
    [(auc,)] = warehouse.rows(
        "select value from ml.metrics where model = 'final' and subgroup = 'all' and metric = 'auc'"
    )
    # The planted risks give about 0.8, and a leak far more.
    assert 0.7 < auc < 0.9
    named = read(FILES, "Medication", "test").query("MedicationName != 'NULL'")
    named = named[~named.MedicationName.str.contains("Acarbose|insulin")]
    assert {row[0] for row in warehouse.rows("select patient_id from ml.scores where label is null")} == set(
        named.PatientGuid
    )
