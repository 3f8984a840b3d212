import numpy as np
import pandas as pd
import pytest

import riskmart
from riskmart.errors import TaskError
from support import change_snapshot, quick_recipe

TASK = "nhanes_cvd"
LATER = "2017-2018"
IS_LATER = f"patient_id in (select patient_id from marts.nhanes_patients where cycle = '{LATER}')"


@pytest.fixture(scope="module")
def trained(sample_warehouse, tmp_path_factory):
    """Its champion has not seen the last cycle, and its first cycle lacks waist."""
    folder = tmp_path_factory.mktemp("drift")
    own = sample_warehouse.copy_to(folder)
    change_snapshot(own, "update marts.nhanes_patients set waist_cm = null where cycle = '2001-2002'")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RISKMART_HOME", str(own.home))
        riskmart.train(TASK, recipe=quick_recipe(folder / "quick.yml"), where="cycle_start < 2017")
    return own


@pytest.fixture
def score_after(trained, tmp_path, monkeypatch):
    own = trained.copy_to(tmp_path)
    monkeypatch.setenv("RISKMART_HOME", str(own.home))

    def score(change):
        is_statement = change.startswith(("update", "delete"))
        change_snapshot(own, change if is_statement else f"update marts.nhanes_patients set {change} where {IS_LATER}")
        summary = riskmart.score(TASK)
        return summary, riskmart.query(f"from ml.drift where data_release = '{LATER}'").set_index("feature")

    return score


@pytest.mark.parametrize(
    ("change", "feature", "status"),
    [
        ("weight_kg = weight_kg * 2.2046", "weight_kg", "other units"),
        ("age_years = age_years + 1000", "age_years", "out of range"),
        ("age_years = null", "age_years", "gone"),
        ("age_years = 0", "age_years", "gone"),
        (f"delete from marts.nhanes_codes where {IS_LATER}", "drug_class:*", "gone"),
    ],
)
def test_a_broken_cycle_is_refused_by_name_and_the_rest_is_scored(score_after, change, feature, status):
    summary, drift = score_after(change)
    [refusal] = summary["refused"]
    assert refusal["data_release"] == LATER
    assert refusal["reason"].startswith(status)
    assert feature in refusal["reason"]
    assert (drift.status[feature], drift.causes_refusal[feature], drift.is_refused.all()) == (status, True, True)
    scored = riskmart.query("""
        select data_release, count(probability) / count(*) as share
        from marts.labels left join ml.scores using (task, patient_id) where task = 'nhanes_cvd' group by all
    """)
    assert dict(scored.to_numpy()) == {"2001-2002": 1, "2013-2014": 1, LATER: 0}


def test_lesser_changes_are_measured_and_refuse_nothing(score_after):
    score_after("sex = sex")
    unimportant = riskmart.query("""
        select arg_min(feature, importance) from ml.drift
        where kind = 'number' and importance > 0 and training_missing_share < 0.1 and status = 'stable'
    """).iloc[0, 0]
    summary, drift = score_after(f"""
        waist_cm = null, {unimportant} = null, sex = if(sex = 'male', 'M', sex), age_years = greatest(age_years, 65),
        height_cm = if(hash(patient_id) % 2 = 0, height_cm, null)
    """)
    assert summary["refused"] == []
    expected = {"waist_cm": "gone in training too", unimportant: "gone", "sex": "unseen levels"}
    expected |= {"age_years": "shifted", "height_cm": "more missing", "weight_kg": "stable"}
    assert drift.status[list(expected)].to_dict() == expected
    assert any(unimportant in each["features"] for each in summary["drift"] if each["status"] == "gone")

    rows = riskmart.query(f"from marts.labels join marts.nhanes_patients using (patient_id) where task = '{TASK}'")
    later, training = rows[rows.cycle == LATER], rows[(rows.cycle != LATER) & rows.label.notna()]
    assert drift.unseen_share["sex"] == pytest.approx((later.sex == "M").mean())
    assert drift.missing_share["height_cm"] == pytest.approx(later.height_cm.isna().mean())
    assert drift.training_missing_share["waist_cm"] == pytest.approx(training.waist_cm.isna().mean())
    assert drift["median"]["weight_kg"] == pytest.approx(later.weight_kg.median(), rel=0.01)
    new, old = (part.ethnicity.value_counts(normalize=True) for part in (later, training))
    assert drift.psi["ethnicity"] == pytest.approx(((new - old) * np.log(new / old)).sum())
    scores = riskmart.query(f"from ml.scores where {IS_LATER}").probability
    assert drift["median"]["(score)"] == pytest.approx(scores.median(), rel=0.02)
    assert drift["median"]["(score)"] > drift.training_median["(score)"]


def test_with_every_cycle_refused_the_last_scores_stay(score_after):
    score_after("sex = sex")
    before = riskmart.query("from ml.scores")
    with pytest.raises(TaskError, match=r"Nothing is scored.*other units: weight_kg"):
        score_after("update marts.nhanes_patients set weight_kg = weight_kg * 1000")
    pd.testing.assert_frame_equal(riskmart.query("from ml.scores"), before)
    assert riskmart.query("from ml.drift").is_refused.all()


@pytest.mark.parametrize("task", ["pharmacy_diabetes", "practice_fusion_diabetes"])
def test_sound_rows_of_other_sources_are_not_refused(warehouse, tmp_path, task):
    riskmart.train(task, recipe=quick_recipe(tmp_path / "quick.yml"))
    summary = riskmart.score(task)
    assert summary["refused"] == []
    assert warehouse.rows("select count(distinct data_release) from ml.drift") == [(2,)]
