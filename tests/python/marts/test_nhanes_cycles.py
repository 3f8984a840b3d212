"""All twelve cycles, synthetic, with files missing and one variable added as the docs describe."""

import json
import shutil

import numpy as np
import pandas as pd
import pyreadstat
import pytest

from riskmart.sources.nhanes import read_seed
from riskmart.synthetic.nhanes import write_nhanes
from support import PROJECT, Warehouse

CYCLES = [row["cycle"] for row in read_seed(PROJECT, "nhanes_cycles")]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cycles") / "Zoë's [raw] data"
    write_nhanes(folder / "nhanes", 2400, np.random.default_rng(1), CYCLES)
    for file in ("2003-2004/DIQ_C", "2005-2006/GLU_D", "2007-2008/MCQ_E", "2009-2010/BMX_F"):
        (folder / "nhanes" / f"{file}.xpt").unlink()
    body_file = folder / "nhanes/2013-2014/BMX_H.xpt"
    body = pyreadstat.read_xport(body_file)[0].assign(BMDAVSAD=21.5)
    pyreadstat.write_xport(body, body_file, file_format_version=5)

    project = folder / "project"
    for part in ("macros", "models", "seeds", "tests/sql"):
        shutil.copytree(PROJECT / part, project / part)
    for file in ("dbt_project.yml", "profiles.yml"):
        shutil.copy(PROJECT / file, project)
    with (project / "seeds/nhanes/nhanes_variables.csv").open("a") as seed:
        seed.write("abdominal_diameter_cm,number,BMX,BMDAVSAD,GHI,,,,\n")
    with (project / "models/marts/nhanes/_nhanes_patients.yml").open("a") as columns:
        columns.write("      - name: abdominal_diameter_cm\n        description: Depth of the abdomen.\n")

    warehouse = Warehouse(folder, folder / "home", project)
    done = warehouse.dbt("build")
    assert done.returncode == 0, done.stdout
    return warehouse


def labelled_cycles(warehouse, task):
    query = f"select distinct data_release from marts.labels where task = '{task}' and label is not null"
    return {cycle for (cycle,) in warehouse.rows(query)}


def test_every_cycle_is_read(built):
    counts = built.rows("select cycle, count(age_years) from marts.nhanes_patients group by all order by all")
    assert counts == [(cycle, 200) for cycle in CYCLES]


@pytest.mark.parametrize("task", ["diabetes", "undiagnosed", "prediabetes", "diabetes_paper", "prediabetes_paper"])
def test_a_cycle_without_the_questions_or_the_glucose_has_no_label(built, task):
    assert set(CYCLES) - labelled_cycles(built, f"nhanes_{task}") == {"2003-2004", "2005-2006"}


def test_a_cycle_without_the_conditions_has_no_cardiovascular_label(built):
    assert set(CYCLES) - labelled_cycles(built, "nhanes_cvd") == {"2007-2008"}


def test_a_missing_component_gives_nulls_and_is_reported(built):
    assert built.rows("select count(waist_cm) from marts.nhanes_patients where cycle = '2009-2010'") == [(0,)]
    assert built.rows("select outcome from marts.data_quality where table_name = 'BMX_F'") == [("missing",)]


def test_one_seed_row_and_a_description_add_a_feature(built):
    assert built.rows("""
        select distinct cycle, abdominal_diameter_cm from marts.nhanes_patients where abdominal_diameter_cm > 0
    """) == [("2013-2014", 21.5)]
    assert built.rows("select origin, topic from marts.feature_catalog where feature = 'abdominal_diameter_cm'") == [
        ("BMX BMDAVSAD", "body_measures")
    ]


def test_egfr_is_ckd_epi_2021(built):
    people = built.frame("from marts.nhanes_patients where age_years >= 18 and serum_creatinine_mg_dl > 0")
    constants = pd.DataFrame({"female": [0.7, -0.241, 1.012], "male": [0.9, -0.302, 1]})
    kappa, alpha, factor = constants[people.sex].to_numpy()
    ratio = people.serum_creatinine_mg_dl / kappa
    expected = 142 * np.minimum(ratio, 1) ** alpha * np.maximum(ratio, 1) ** -1.2 * 0.9938**people.age_years * factor
    assert len(people) > 1000
    np.testing.assert_allclose(people.egfr_ml_min, expected)


def test_there_are_170_features_beyond_the_design(built):
    [(features,)] = built.rows(
        "select count(*) from marts.feature_catalog where source = 'nhanes' and mart = 'patients' and topic != 'design'"
    )
    assert features >= 170


def test_dbt_docs_describe_every_mart_column(built):
    done = built.dbt("docs", "generate")
    assert done.returncode == 0, done.stdout
    manifest, catalog = (
        json.loads((built.home / f"private/dbt/target/{name}.json").read_text())["nodes"]
        for name in ("manifest", "catalog")
    )
    columns = [
        (key, name) for key in manifest if manifest[key]["schema"] == "marts" for name in catalog[key]["columns"]
    ]
    assert len(columns) > 250
    assert [(key, name) for key, name in columns if not manifest[key]["columns"].get(name, {}).get("description")] == []
