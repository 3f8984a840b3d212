import duckdb
import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

import riskmart
from riskmart.errors import RunError, TaskError
from riskmart.settings import Home
from riskmart.training.train import Request, read_training_data

TASK = "nhanes_diabetes"
LATER = "cycle = '2017-2018'"


def change_marts(warehouse, sql):
    with duckdb.connect(warehouse.home / "private/snapshot.duckdb") as connection:
        connection.execute(sql)


def predictions(run, split):
    return riskmart.query(f"""
        from ml.predictions where run_id = '{run["run_id"]}' and model = 'final' and split = '{split}'
        order by patient_id
    """)


def features(run):
    return set(riskmart.query(f"from ml.features where run_id = '{run['run_id']}'").feature)


def test_a_run_is_stored_and_scores_as_it_was_tested(warehouse):
    run = riskmart.train(TASK, holdout=LATER)
    riskmart.score(TASK)
    cv, holdout = predictions(run, "cv"), predictions(run, "holdout")
    scores = riskmart.query("from ml.scores").set_index("patient_id")
    np.testing.assert_allclose(scores.probability[holdout.patient_id], holdout.probability, atol=1e-6)
    assert set(scores.index[scores.was_in_training]) == set(cv.patient_id)
    assert scores.label.isna().sum() > 100
    assert scores.is_synthetic.all()
    [listed] = riskmart.runs().itertuples()
    assert listed.is_champion
    assert listed.cv_auc == pytest.approx(roc_auc_score(cv.label, cv.probability))
    assert listed.holdout_auc > 0.7


def test_the_same_seed_gives_the_same_run_whatever_the_holdout_holds(warehouse):
    first = riskmart.train(TASK, holdout=LATER)
    change_marts(warehouse, "update marts.labels set label = 1 - label where data_release = '2017-2018'")
    second = riskmart.train(TASK, holdout=LATER)
    for split in ("cv", "holdout"):
        assert predictions(first, split).probability.equals(predictions(second, split).probability)
    assert riskmart.query("select distinct data_fingerprint from ml.runs").shape == (1, 1)
    assert riskmart.runs().is_champion.tolist() == [True, False]
    assert riskmart.promote(second["run_id"])["replaced"] == first["run_id"]
    assert riskmart.score(TASK)["run_id"] == second["run_id"]


def test_labs_come_only_on_request_and_leaks_never(warehouse):
    without_labs, with_labs = features(riskmart.train(TASK)), features(riskmart.train(TASK, labs=True))
    assert {"age_years", "sex", "ingredient:lisinopril"} <= without_labs
    assert {"egfr_ml_min", "hdl_cholesterol_mg_dl"} <= with_labs - without_labs
    leaks = {"hba1c_percent", "osmolality_mmol_kg", "serum_glucose_mg_dl", "ingredient:metformin", "takes_insulin"}
    assert not with_labs & (leaks | {"drug_class:biguanides", "is_on_diabetic_diet", "cycle", "fasting_weight"})


def test_probabilities_are_calibrated_to_the_weighted_population(warehouse):
    change_marts(warehouse, "update marts.labels set training_weight = if(label = 1, 1, 4)")
    cv = predictions(riskmart.train("nhanes_cvd"), "cv")
    weights = np.where(cv.label == 1, 1, 4)
    assert np.average(cv.probability, weights=weights) == pytest.approx(np.average(cv.label, weights=weights), rel=0.1)


def test_a_champion_from_the_sample_never_scores_real_patients(warehouse):
    riskmart.train(TASK)
    change_marts(warehouse, "update marts.sources set is_synthetic = false")
    with pytest.raises(RunError, match="learned from synthetic data"):
        riskmart.score(TASK)
    assert riskmart.train(TASK)["is_champion"]


def test_a_champion_whose_feature_was_barred_since_does_not_score(warehouse):
    riskmart.train(TASK)
    change_marts(warehouse, f"insert into marts.feature_rulings values ('{TASK}', 'nhanes', 'bmi', 'barred', '')")
    with pytest.raises(RunError, match="uses bmi, since barred"):
        riskmart.score(TASK)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: riskmart.train("diabetes"), "no task 'diabetes'. Choose from: .*nhanes_diabetes"),
        (lambda: riskmart.train(TASK, where="diabetes_answer = 'yes'"), "only one class: .* 0 negative"),
        (lambda: riskmart.train(TASK, where="false"), "no labelled rows"),
        (lambda: riskmart.score("nhanes_diabetes_paper"), "not for scoring"),
        (lambda: riskmart.score(TASK), "no champion"),
    ],
)
def test_a_refusal_names_its_cause_and_stores_nothing(warehouse, call, cause):
    with pytest.raises((TaskError, RunError), match=cause):
        call()
    assert riskmart.runs().empty


def test_every_task_passes_the_audit_on_the_real_files(real_warehouse):
    tasks = [task for (task,) in real_warehouse.rows("select task from marts.tasks where labelled > 0")]
    assert "practice_fusion_diabetes_paper" in tasks
    for task in tasks:
        assert len(read_training_data(Home(real_warehouse.home), Request(task, labs=True)).training) > 9000
