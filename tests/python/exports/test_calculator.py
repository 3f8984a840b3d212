import shutil

import pandas as pd
import pytest

import riskmart
from riskmart.pages import years
from support import HOSTILE

TASK = "nhanes_prediabetes"
NUMBERS = ("age_years", "reported_height_cm", "reported_weight_kg", "waist_cm")
CHOICES = (
    "sex",
    "has_family_diabetes",
    "told_high_blood_pressure",
    "had_gestational_diabetes",
    "does_vigorous_recreation",
    "general_health",
    "care_visits_band",
    "ethnicity",
)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("install Chromium to test the calculator in a browser")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def exported(sample_warehouse, tmp_path_factory):
    """The page, and patients with their answers and the risks that `score` gave them."""
    folder = tmp_path_factory.mktemp("calculator")
    warehouse = sample_warehouse.copy_to(folder)
    warehouse.change_marts(
        "update marts.calculators set title = ?",
        "update marts.questions set label = ? where answer = 'age_years'",
        # Every way of leaving answers out, and men as the page takes them.
        "update marts.nhanes_patients set ethnicity = null where hash(patient_id) % 4 = 0",
        "update marts.nhanes_patients set waist_cm = null where hash(patient_id) % 3 = 0",
        "update marts.nhanes_patients set reported_weight_kg = null where hash(patient_id) % 7 = 0",
        "update marts.nhanes_patients set reported_bmi = null where reported_weight_kg is null",
        "update marts.nhanes_patients set general_health = null where hash(patient_id) % 5 = 0",
        "update marts.nhanes_patients set had_gestational_diabetes = 0 where sex = 'male'",
        "update snapshot.main.build set build_id = 'changed'",
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RISKMART_HOME", str(warehouse.home))
        riskmart.train(TASK, recipe="questionnaire")
        riskmart.score(TASK)
        riskmart.export(TASK, "calculator", output=folder / "calculator.html")
    patients = "from ml.scores join marts.nhanes_patients using (patient_id) order by hash(patient_id) limit 24"
    return (folder / "calculator.html").as_uri(), warehouse.frame(patients)


@pytest.fixture
def page(browser, exported):
    """On a small phone. Any request, script error or dialog fails the test."""
    page, faults = browser.new_page(viewport={"width": 320, "height": 640}), []
    page.on("request", lambda request: request.url == exported[0] or faults.append(request.url))
    for event in ("pageerror", "dialog", "console"):
        page.on(event, lambda fault: faults.append(fault))
    page.goto(exported[0])
    yield page
    page.close()
    assert not faults


def fill(page, answers):
    """Ticks boxes and types numbers, in one call since a click at a time is slow."""
    page.evaluate(
        """(answers) => {
            for (const [name, value] of Object.entries(answers)) {
                const inputs = [...document.getElementsByName(name)];
                const input = inputs.length > 1 ? inputs.find((option) => option.value === value) : inputs[0];
                if (input.type === "text") input.value = value; else input.checked = value !== false;
                input.dispatchEvent(new Event("input", { bubbles: true }));
            }
        }""",
        answers,
    )


def pass_gates(page):
    fill(page, dict.fromkeys(("gate-has_diagnosis", "gate-is_pregnant", "gate-is_under_20"), "no"))


def answers_of(patient, units):
    answers = {"units": units} | {f"{name}-unknown": bool(pd.isna(patient[name])) for name in NUMBERS}
    age, height, weight, waist = (patient[name] for name in NUMBERS)
    typed = {"age_years-any-1": age}
    if units == "metric":
        typed |= {f"{name}-metric-1": patient[name] for name in NUMBERS[1:]}
    else:
        feet, inches = divmod(round(height / 2.54, 6), 12)
        typed |= {"reported_height_cm-us-1": feet, "reported_height_cm-us-2": inches}
        typed |= {"reported_weight_kg-us-1": weight * 2.2046226, "waist_cm-us-1": waist / 2.54}
    answers |= {name: f"{value:.5f}" for name, value in typed.items() if pd.notna(value)}
    for name in CHOICES:
        answers[name] = "" if pd.isna(patient[name]) else str(patient[name]).removesuffix(".0")
    return answers


def submit(page):
    """The risk, or None if the page gives no figure."""
    page.evaluate("document.forms[0].requestSubmit()")
    return float(page.get_attribute("#result", "data-risk")) if page.is_visible("#result") else None


@pytest.mark.parametrize("units", ["metric", "us"])
def test_the_page_gives_the_risks_that_score_gives(page, exported, units):
    patients = exported[1]
    assert len(patients[["waist_cm", "ethnicity"]].isna().drop_duplicates()) == 4
    pass_gates(page)
    for _, patient in patients.iterrows():
        fill(page, answers_of(patient, units))
        assert submit(page) == pytest.approx(patient.probability, abs=1e-6)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


@pytest.fixture
def filled(page, exported):
    pass_gates(page)
    fill(page, answers_of(exported[1].dropna(subset=list(NUMBERS)).iloc[0], "metric"))
    assert submit(page)
    return page


def test_a_yes_at_any_gate_takes_the_figure_away(filled):
    for gate in filled.locator(".gate").all():
        gate.get_by_label("Yes").check()
        assert submit(filled) is None
        assert "no figure" in gate.inner_text()
        gate.get_by_label("No").check()
        assert submit(filled)


def test_a_number_out_of_range_gets_a_message_and_no_figure(filled):
    for name, wrong, message in [
        ("age_years-any-1", "19", "from 20 years"),
        ("age_years-any-1", "5e1", "from 20 years"),
        ("reported_height_cm-metric-1", "1.75", "from 120 cm to 230 cm"),
        ("reported_weight_kg-metric-1", "", "from 30 kg"),
    ]:
        right = filled.input_value(f'[name="{name}"]')
        fill(filled, {name: wrong})
        assert submit(filled) is None
        assert message in filled.inner_text("form")
        assert filled.evaluate("document.activeElement.name") == name
        fill(filled, {name: right})
    fill(filled, {"reported_height_cm-metric-1": "120", "reported_weight_kg-metric-1": "300"})
    assert submit(filled) is None
    assert "unlikely weight for your height" in filled.inner_text("form")


def test_changing_units_converts_what_is_typed(filled):
    fill(filled, {"reported_height_cm-metric-1": "182,9", "reported_weight_kg-metric-1": "100", "units": "us"})
    names = ("reported_height_cm-us-1", "reported_height_cm-us-2", "reported_weight_kg-us-1")
    assert [filled.input_value(f'[name="{name}"]') for name in names] == ["6", "0", "220.5"]


def test_it_works_by_keyboard_alone_and_text_stays_text(page):
    no, first = ["Tab", "ArrowRight"], ["Tab", "Space"]
    age, height, weight = ["Tab", "8", "0", "Tab"], ["Tab", "5", "Tab", "4", "Tab"], ["Tab", "1", "9", "0", "Tab"]
    for key in [*no * 3, "Tab", *age, *first, *height, *weight, "Tab", "Tab", *first * 7, "Tab", "Enter"]:
        page.keyboard.press(key)
    assert page.evaluate("document.activeElement.id") == "result"
    assert "not a diagnosis" in page.inner_text("#result")
    assert "2001-2002 and 2013-2014 and 2017-2018" in page.inner_text("#result")
    assert page.text_content("h1") == HOSTILE
    assert HOSTILE in page.locator("#raising li").all_text_contents()


def test_only_a_questionnaire_with_words_is_exported(warehouse, tmp_path):
    for task, recipe, cause in [(TASK, "default", "no questionnaire"), ("nhanes_cvd", "questionnaire", "no calc")]:
        riskmart.train(task, recipe=recipe)
        with pytest.raises(riskmart.RiskmartError, match=cause):
            riskmart.export(task, "calculator", output=tmp_path / "page.html")
    assert not (tmp_path / "page.html").exists()


def test_years_join_only_where_releases_follow_one_another():
    assert years(["2001-2002", "1999-2000", "2003-2004", "2017-2018"]) == "1999-2004 and 2017-2018"
