import shutil

import numpy as np
import pytest
from sklearn.metrics import log_loss

import riskmart
from support import change_snapshot, quick_recipe

TASK = "nhanes_prediabetes"
LATER = "2017-2018"
# The sample is small, so its intervals are wide.
LENIENT = {"min_cases": 10, "log_loss_margin": 0.5, "calibration_margin": 2}
ARRIVE = "insert into marts.labels from later"


def refresh(**options):
    summary = riskmart.refresh(**options)
    assert summary["build"] == "unchanged"
    [task] = summary["tasks"]
    assert task["error"] is None
    return task | {"exit_code": summary["exit_code"]}


def run_row(run_id):
    return riskmart.query(f"from ml.runs where run_id = '{run_id}'").iloc[0]


@pytest.fixture
def train_early(warehouse, recipe):
    """Trains before the last cycle has arrived."""
    is_later = f"from marts.labels where data_release = '{LATER}'"
    change_snapshot(warehouse, f"create table later as {is_later}; delete {is_later}")
    return lambda **settings: riskmart.train(TASK, recipe=str(recipe), **settings)["run_id"]


def test_new_rows_bring_a_promotion_that_can_be_rolled_back(warehouse, train_early):
    first = train_early(where="age_years >= 22", seed=7)
    change_snapshot(warehouse, ARRIVE)
    riskmart.score(TASK, reasons=2)
    new = riskmart.query(f"""
        select patient_id, labels.label, probability, training_weight
        from ml.scores join marts.labels as labels using (task, patient_id)
        join marts.nhanes_patients using (patient_id)
        where data_release = '{LATER}' and labels.label is not null and age_years >= 22
    """)

    kept = refresh(min_cases=int(new.label.sum()) + 1)
    assert (kept["outcome"], kept["champion"], kept["exit_code"]) == ("kept", first, 0)
    assert f"{new.label.sum()} cases), too few" in kept["reason"]

    promoted = refresh(**LENIENT)
    second, figures = promoted["champion"], promoted["comparison"]
    assert (promoted["outcome"], promoted["challenger"]) == ("promoted", second)
    assert (figures["compared_on"], figures["rows"]) == ("new rows", len(new))
    unseen = riskmart.query(f"from ml.predictions where run_id = '{second}' and model = 'final' and split = 'cv'")
    risks = {"champion": new.probability, "challenger": unseen.set_index("patient_id").probability[new.patient_id]}
    for side, risk in risks.items():
        expected = log_loss(new.label, risk, sample_weight=new.training_weight)
        assert figures[f"{side}_log_loss"] == pytest.approx(expected, rel=1e-5)
    before, after = run_row(first), run_row(second)
    assert after.training_rows == before.training_rows + len(new)
    assert (after.recipe, after.where_condition, after.seed) == ("mine", "age_years >= 22", 7)
    assert warehouse.rows("select distinct run_id from ml.scores") == [(second,)]
    assert warehouse.rows("select max(rank) from ml.reasons") == [(2,)]
    assert warehouse.rows("select is_promoted from ml.decisions order by all") == [(False,), (True,)]

    riskmart.promote(first)
    assert refresh(**LENIENT)["champion"] == first
    assert warehouse.rows("select distinct run_id from ml.scores") == [(first,)]
    assert len(riskmart.runs()) == 3


def test_with_nothing_changed_nothing_is_written(warehouse, recipe):
    riskmart.train(TASK, recipe=str(recipe))
    first = refresh()
    published = (warehouse.home / "riskmart.duckdb").read_bytes()
    [again] = warehouse.json("refresh")["tasks"]
    assert (first["outcome"], again["outcome"], again["scored"]) == ("unchanged", "unchanged", first["scored"])
    assert (warehouse.home / "riskmart.duckdb").read_bytes() == published
    assert len(riskmart.runs()) == 1


def test_rows_that_the_champion_holds_out_are_no_reason_to_retrain(warehouse, train_early):
    train_early(holdout="cycle_start >= 2013")
    # A new cycle also scales every pooled weight.
    change_snapshot(warehouse, f"{ARRIVE}; update marts.labels set training_weight = training_weight * 2 / 3")
    assert refresh(**LENIENT)["outcome"] == "unchanged"


def test_a_changed_recipe_is_compared_on_the_champions_folds_once(warehouse, recipe, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    first = riskmart.train("nhanes_cvd", recipe="mine.yml")["run_id"]
    monkeypatch.chdir(warehouse.home)
    quick_recipe(recipe, strength=1e-7)
    recipe.write_text(recipe.read_text() + "folds: 3\n")
    kept = refresh(min_cases=10)
    assert (kept["outcome"], kept["champion"], kept["comparison"]["compared_on"]) == ("kept", first, "the same folds")
    assert "may be worse than the margin" in kept["reason"]
    folds = "select count(distinct fold) as folds, count(distinct run_id) from ml.predictions group by patient_id"
    assert set(warehouse.rows(folds)) == {(1, 2)}

    change_snapshot(warehouse, "select 1")
    assert refresh(min_cases=10)["outcome"] == "unchanged"
    quick_recipe(recipe, strength=0.0051)
    assert refresh(min_cases=10)["outcome"] == "promoted"


def test_a_recipe_is_found_beside_a_moved_home_or_else_in_the_run(warehouse, train_early, recipe, monkeypatch, capsys):
    train_early()
    moved = recipe.parent / "moved"
    moved.mkdir()
    shutil.move(recipe, moved)
    warehouse.home = warehouse.home.rename(moved / "home")
    monkeypatch.setenv("RISKMART_HOME", str(warehouse.home))
    quick_recipe(moved / recipe.name, strength=0.006)
    assert refresh(**LENIENT)["outcome"] == "promoted"
    (moved / recipe.name).unlink()
    change_snapshot(warehouse, ARRIVE)
    promoted = refresh(**LENIENT)
    assert "mine.yml is gone" in capsys.readouterr().err
    assert '"C": 0.006' in (warehouse.home / "runs" / promoted["champion"] / "run.json").read_text()


def test_the_same_people_under_other_ids_are_not_new_rows(warehouse, recipe):
    riskmart.train(TASK, recipe=str(recipe))
    # The old release leaves the marts, so only the run can know that the new one contains it.
    change_snapshot(
        warehouse,
        f"""
        update marts.labels set patient_id = patient_id || 'P', data_release = '2017-2020', contained_in_release = null
        where data_release = '{LATER}';
        update marts.nhanes_codes set patient_id = patient_id || 'P'
        where patient_id in (select patient_id from marts.nhanes_patients where cycle = '{LATER}');
        update marts.nhanes_patients set patient_id = patient_id || 'P' where cycle = '{LATER}'
        """,
    )
    figures = refresh(**LENIENT)["comparison"]
    earlier = f"select count(label) from marts.labels where task = '{TASK}' and data_release < '2017'"
    assert (figures["compared_on"], [(figures["rows"],)]) == ("the same folds", warehouse.rows(earlier))


def test_a_cycle_in_other_units_is_not_learned_but_one_that_lacks_features_is(warehouse, train_early):
    first = train_early()
    update = f"update marts.nhanes_patients set {{}} where cycle = '{LATER}'"
    change_snapshot(warehouse, f"{ARRIVE}; {update.format('waist_cm = waist_cm / 2.54')}")
    for _ in range(2):
        kept = refresh(**LENIENT)
        assert (kept["champion"], kept["challenger"], kept["exit_code"]) == (first, None, 4)
        assert "other units: waist_cm" in kept["refused"][0]["reason"]

    change_snapshot(warehouse, update.format("waist_cm = null, general_health = null"))
    assert "gone: general_health" in riskmart.score(TASK)["refused"][0]["reason"]
    promoted = refresh(**LENIENT)
    assert (promoted["outcome"], promoted["refused"], promoted["exit_code"]) == ("promoted", [], 0)
    assert warehouse.rows(f"select count(*) from marts.labels where task = '{TASK}'") == [(promoted["scored"],)]


def test_a_failing_task_stops_neither_its_own_scoring_nor_another_task(warehouse, recipe, tmp_path):
    riskmart.train("nhanes_cvd", recipe=str(recipe))
    riskmart.train(TASK, recipe=quick_recipe(tmp_path / "other.yml"))
    recipe.write_text("models: [")
    summary = riskmart.refresh()
    failed, other = summary["tasks"]
    assert (summary["exit_code"], failed["outcome"], other["error"]) == (3, "failed", None)
    assert "mine.yml cannot be used" in failed["error"]
    assert np.all([failed["scored"], other["scored"]])
