import json
import shutil
from importlib.util import find_spec

import pytest
import yaml
from sklearn.metrics import roc_auc_score

import riskmart
from recipe_support import small_copy
from riskmart.errors import OutputError, RecipeError, RunError, TaskError
from riskmart.evaluation.statistic import Estimate
from riskmart.settings import Home
from riskmart.studies import reproduce
from riskmart.studies.figures import judge


def stored_auc(run_id, split, model="final"):
    rows = riskmart.query(f"from ml.predictions where run_id = '{run_id}' and split = '{split}' and model = '{model}'")
    return pytest.approx(roc_auc_score(rows.label, rows.probability), abs=1e-4)


def figures(result):
    return {row["figure"]: row for row in result["comparison"]}


@pytest.mark.parametrize(
    ("published", "is_same_cohort", "is_leaky", "verdict"),
    [
        (0.7, True, False, "ahead"),
        (0.79, True, False, "level"),
        (0.9, True, False, "behind"),
        (0.7, False, False, "no claim"),
        (0.7, True, True, "no claim"),
    ],
)
def test_a_win_is_claimed_only_on_the_same_cohort(published, is_same_cohort, is_leaky, verdict):
    assert judge(Estimate(0.8, 0.78, 0.82), published, is_same_cohort, is_leaky).startswith(verdict)


def test_a_wrong_study_or_recipe_is_refused():
    with pytest.raises(TaskError, match="Choose from: best_levels, ehr_feature_selection"):
        riskmart.reproduce("dinh")
    with pytest.raises(RecipeError, match="needs the models and steps"):
        riskmart.reproduce("nhanes_prediabetes", recipe="default")


def test_a_study_prints_and_saves_three_columns_and_makes_no_champion(warehouse):
    done = warehouse.run("reproduce", "nhanes_prediabetes", "--json")
    result = json.loads(done.stdout)
    protocol, default = (run["run_id"] for run in result["runs"])
    assert figures(result)["champion: auc"] == {
        "figure": "champion: auc",
        "published": 0.593,
        "protocol": stored_auc(protocol, "holdout"),
        "default": stored_auc(default, "holdout"),
        "verdict": "no claim: not the paper's cohort",
    }
    assert "left]" in done.stderr
    assert "synthetic" in result["differences"][0]["from_the_paper"]
    assert json.loads((warehouse.home / "studies" / "nhanes_prediabetes" / "results.json").read_text()) == result
    with pytest.raises(RunError, match="reproduces nhanes_prediabetes"):
        riskmart.promote(default)
    assert warehouse.rows("select distinct study, is_champion from ml.runs") == [("nhanes_prediabetes", False)]


def test_only_the_leaky_run_has_the_leaks_and_it_cannot_be_promoted(warehouse, tmp_path, monkeypatch):
    facts = yaml.safe_load((reproduce.FOLDER / "nhanes_diabetes_cvd.yml").read_text())
    facts["blocks"] = {"Case I": facts["blocks"]["Case I 1999-2014"]}
    (tmp_path / "facts").mkdir()
    (tmp_path / "facts" / "nhanes_diabetes_cvd.yml").write_text(yaml.safe_dump(facts))
    monkeypatch.setattr(reproduce, "FOLDER", tmp_path / "facts")
    result = riskmart.reproduce("nhanes_diabetes_cvd", recipe=small_copy("nhanes_diabetes_cvd", tmp_path))
    [leaky] = [run["run_id"] for run in result["runs"] if run["is_leaky"]]
    barred = """
        select run_id, list(feature) from ml.features join marts.feature_catalog using (feature)
        where source = 'nhanes' and list_contains(leaks_into, 'nhanes_diabetes_paper') group by run_id
    """
    [(run_id, features)] = warehouse.rows(barred)
    assert run_id == leaky
    assert {"osmolality_mmol_kg", "ldl_cholesterol_mg_dl"} <= set(features)
    assert not any("glucose" in name or "diabet" in name for name in features)
    clean = result["runs"][-1]["run_id"]
    assert figures(result)["Case I, labs without leaks: xgboost AUC"]["protocol"] == stored_auc(clean, "cv", "xgboost")
    with pytest.raises(RunError, match="is leaky"):
        riskmart.promote(leaky)
    with pytest.raises(OutputError, match="is leaky"):
        riskmart.export("nhanes_diabetes_paper", "sql", run=leaky, output=tmp_path / "leaky.sql")
    riskmart.report("nhanes_diabetes_paper", run=leaky, output=tmp_path / "leaky.html")
    assert "This run is leaky" in (tmp_path / "leaky.html").read_text()


def test_the_ehr_study_splits_as_the_paper_does_and_gives_its_tables(warehouse, tmp_path):
    result = riskmart.reproduce("ehr_feature_selection", recipe=small_copy("ehr_feature_selection", tmp_path))
    total = sum(row["here"] for row in result["split"])
    assert [row["here"] for row in result["split"]] == pytest.approx(
        [total * n / 9948 for n in (5200, 1800, 2948)], abs=1
    )
    assert [len(result[f"table_{number}"]) for number in (2, 4, 5, 6, 7)] == [15, 25, 25, 25, 11]
    assert [len(row["members"].split()) for row in result["table_7"]] == [25, 15, 12, 9, 9, 9, 6, 6, 7, 15, 10]
    assert "Eigenvalue" in (Home(warehouse.home).studies / "ehr_feature_selection" / "figure_2.svg").read_text()


@pytest.mark.skipif(not find_spec("numpyro"), reason="needs the bayes extra")
def test_the_datathons_final_model_is_a_tenth_bayesian(warehouse, tmp_path):
    result = riskmart.reproduce("pharmacy_datathon", recipe=small_copy("pharmacy_datathon", tmp_path))
    run_id = result["runs"][0]["run_id"]
    rows = riskmart.query(f"from ml.predictions where run_id = '{run_id}' and split = 'holdout'")
    risks = rows.pivot(index=["patient_id", "index_date"], columns="model", values="probability")
    assert risks.final.to_numpy() == pytest.approx(0.9 * risks.blend + 0.1 * risks.bayesian)
    assert figures(result)["AUC, all"]["protocol"] == stored_auc(run_id, "holdout")


def test_the_vignettes_levels_are_reproduced(warehouse, real_data, tmp_path, monkeypatch):
    shutil.copytree(real_data / "pima", tmp_path / "data" / "pima")
    monkeypatch.setenv("RISKMART_DATA", str(tmp_path / "data"))
    example = riskmart.reproduce("best_levels", recipe=small_copy("best_levels", tmp_path))["comparison"][0]
    assert (example["protocol"], example["verdict"]) == ("metoprolol insulin prednisone metformin", "the same")
