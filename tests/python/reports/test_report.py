import html
import re
import subprocess
import sys

import pytest
from sklearn.metrics import roc_auc_score

import riskmart
from support import HOSTILE

TASK = "nhanes_diabetes"


def page_of(tmp_path, task=TASK, **options):
    riskmart.report(task, output=tmp_path / "report.html", **options)
    return (tmp_path / "report.html").read_text(encoding="utf-8")


def cells_after(page, heading):
    row = re.search(f"<th[^>]*>{re.escape(heading)}.*?</th>(.*?)</tr>", page, re.DOTALL)[1]
    return [html.unescape(re.sub("<.*?>", "", cell)).strip() for cell in re.findall("<td>(.*?)</td>", row, re.DOTALL)]


def test_a_run_is_reported_with_its_own_figures_whatever_becomes_of_the_data(warehouse, tmp_path):
    riskmart.train(TASK, holdout="cycle = '2017-2018'")
    rows = warehouse.frame("""
        from ml.predictions join marts.nhanes_screening_rules using (patient_id)
        where model = 'final' and split = 'holdout'
    """)
    auc, ada = roc_auc_score(rows.label, rows.probability), roc_auc_score(rows.label, rows.ada_score)
    stored = "select value from ml.comparisons where rule = 'ada' and split = 'holdout' and metric = 'auc_difference'"
    assert warehouse.rows(stored) == [(pytest.approx(auc - ada),)]

    page = page_of(tmp_path)
    assert cells_after(page, "AUC in the sample")[0].startswith(f"{auc:.3f}")
    assert cells_after(page, "Model&#39;s lead")[0].startswith(f"{auc - ada:+.3f}")
    assert cells_after(page, "Held out and tested on") == [f"{len(rows):,}"]
    [(everyone,)] = warehouse.rows("select count(*) from marts.nhanes_patients")
    assert cells_after(page, "In the data") == [f"{everyone:,}"]
    assert page.count('<img src="data:image/svg+xml') == 7
    assert "Made from synthetic data" in page
    assert "osmolality_mmol_kg" in page.split('id="barred"')[1]
    assert not re.search(r'<script|https?:|(src|href)="(?!data:|#)', page)

    warehouse.change_marts("delete from marts.nhanes_patients", "update marts.tasks set population = 'Others'")
    assert page_of(tmp_path) == page


def test_small_groups_and_patient_ids_stay_out(warehouse, tmp_path):
    [(patient,)] = warehouse.rows(f"select max(patient_id) from marts.labels where task = '{TASK}' and label = 1")
    warehouse.change_marts(
        "insert into marts.subgroups values "
        "('nhanes', 'size: tiny', 'hash(patient_id) % 40 = 0'), ('nhanes', 'size: rest', 'hash(patient_id) % 40 > 0')",
    )
    riskmart.train(TASK, recipe="questionnaire", holdout=f"patient_id = '{patient}'", where="patient_id != 'ID-77'")
    page = page_of(tmp_path)
    assert cells_after(page, "Tiny") == cells_after(page, "Rest") == ["\N{EN DASH}"] * 4
    assert "ID-77" not in page
    assert "The held-out rows were too few" in page
    counts = [int(cell.replace(",", "")) for cell in re.findall(r"<td>([\d,]+)</td>", page.split('id="quality"')[0])]
    assert len(counts) > 10
    assert min(counts) >= 11


def test_text_stays_text(warehouse, tmp_path):
    warehouse.change_marts(
        "update marts.feature_catalog set description = ?",
        "update marts.feature_rulings set reason = ?",
        "update marts.screening_rules set name = ? || rule",
        "update marts.data_quality set reason = ?",
        f"update marts.labels set task = ? where task = '{TASK}'",
        f"update marts.tasks set task = ? where task = '{TASK}'",
        f"update marts.feature_rulings set task = ? where task = '{TASK}'",
        f"update marts.feature_catalog set leaks_into = [?] where list_contains(leaks_into, '{TASK}')",
    )
    riskmart.train(HOSTILE, recipe="questionnaire")
    page = page_of(tmp_path, HOSTILE)
    assert "<script" not in page
    for section in ("<h1>", 'id="models"', 'id="features"', 'id="barred"', 'id="quality"'):
        assert HOSTILE in html.unescape(page.split(section)[1].split("<h2")[0])


def test_a_report_that_cannot_be_made_says_why(warehouse, tmp_path):
    with pytest.raises(riskmart.RiskmartError, match="has no champion"):
        riskmart.report(TASK)
    run = riskmart.train(TASK, recipe="questionnaire")["run_id"]
    with pytest.raises(riskmart.RiskmartError, match=f"is of {TASK}, not nhanes_cvd"):
        riskmart.report("nhanes_cvd", run=run)
    with pytest.raises(riskmart.RiskmartError, match=r"Name a \.html file"):
        riskmart.report(TASK, output=warehouse.home / "riskmart.duckdb")
    (warehouse.home / "runs" / run / "catalog.parquet").write_text("damaged")
    with pytest.raises(riskmart.RiskmartError, match=r"catalog\.parquet is missing or damaged"):
        page_of(tmp_path)


def test_training_does_not_load_the_report_libraries():
    check = "import sys, riskmart.training.train; sys.exit(bool({'matplotlib', 'jinja2'} & sys.modules.keys()))"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
