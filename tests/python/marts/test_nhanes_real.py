"""The marts from CDC's real files, against figures that were worked out elsewhere."""

import pandas as pd
import pytest

from riskmart.errors import LeakError
from riskmart.settings import Home
from riskmart.training import train as training
from riskmart.training.tasks import allowed_features

TO_2014 = "cycle_start <= 2013"


def test_cohorts_of_1999_2014(real_warehouse):
    counts = real_warehouse.rows(f"""
        select task, count(label), sum(label) from marts.labels join marts.nhanes_patients using (patient_id)
        where {TO_2014} and starts_with(task, 'nhanes') and task != 'nhanes_told_at_risk' group by task
    """)
    assert {task: rest for task, *rest in counts} == {
        "nhanes_diabetes": [17_091, 2_689],
        "nhanes_undiagnosed": [15_162, 799],
        "nhanes_prediabetes": [14_363, 6_830],
        "nhanes_cvd": [40_137, 4_267],
        "nhanes_diabetes_paper": [21_131, 5_532],
        "nhanes_prediabetes_paper": [16_426, 6_482],
    }


def test_told_at_risk_in_2011_2014(real_warehouse):
    assert real_warehouse.rows("""
        select count(label), sum(label) from marts.labels
        where task = 'nhanes_told_at_risk' and data_release in ('2011-2012', '2013-2014')
    """) == [(9_380, 1_276)]


def test_prevalence_equals_r_s_survey_package(real_warehouse, reference):
    expected = pd.read_csv(reference / "expected" / "nhanes_prevalence.csv").sort_values(["cycle", "measure"])
    found = real_warehouse.frame("from marts.nhanes_prevalence where cycle != '2015-2016' order by cycle, measure")
    pd.testing.assert_frame_equal(found, expected.reset_index(drop=True), check_dtype=False, rtol=0, atol=1e-5)


def test_pooled_weights_give_the_published_prevalence_of_1999_2002(real_warehouse):
    # Cowie and others, Diabetes Care 29:1263, found 6.5%.
    [(diagnosed,)] = real_warehouse.rows("""
        select sum(pooled_interview_weight * (diabetes_answer = 'yes')::int) / sum(pooled_interview_weight)
        from marts.nhanes_patients where cycle_start <= 2001 and age_years >= 20 and diabetes_answer != 'unsure'
    """)
    assert diagnosed == pytest.approx(0.0652, abs=0.00005)


def test_pooled_weights_add_up_to_one_population(real_warehouse):
    [(people, repeated)] = real_warehouse.rows("""
        select sum(pooled_interview_weight), sum(pooled_interview_weight) filter (cycle = '2017-2018')
        from marts.nhanes_patients
    """)
    assert 295e6 < people < 305e6
    assert repeated == 0


@pytest.mark.parametrize(
    ("task", "leak", "finding"),
    [
        ("nhanes_diabetes", "diabetes_answer", "diabetes_answer=yes is present"),
        ("nhanes_diabetes", "ingredient:metformin", "ingredient:metformin is present"),
        ("nhanes_diabetes_paper", "fasting_triglycerides_mg_dl", "fasting_triglycerides_mg_dl is missing"),
        ("nhanes_undiagnosed", "hba1c_percent", "hba1c_percent"),
        ("nhanes_cvd", "told_stroke", "told_stroke is 1"),
    ],
)
def test_the_audit_finds_a_leak_when_its_bar_is_lifted(real_warehouse, monkeypatch, task, leak, finding):
    lifted = {leak: "codes" if ":" in leak else "patients"}
    monkeypatch.setattr(training, "allowed_features", lambda *arguments: allowed_features(*arguments) | lifted)
    with pytest.raises(LeakError, match=finding):
        training.read_training_data(Home(real_warehouse.home), training.Request(task, where=TO_2014))


@pytest.mark.parametrize("task", ["diabetes", "prediabetes", "cvd", "told_at_risk", "diabetes_paper"])
def test_all_cycles_pass_the_audit_and_count_nobody_twice(real_warehouse, task):
    data = training.read_training_data(Home(real_warehouse.home), training.Request(f"nhanes_{task}", labs=True))
    # 2017-2020 did not ask about being told of a risk, so there the smaller cycle stands.
    kept = "2017-2018" if task == "told_at_risk" else "2017-2020"
    assert {"2017-2018", "2017-2020"} & set(data.training.data_release) == {kept}
