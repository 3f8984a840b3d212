"""The same project on local Spark. RISKMART_SPARK_TEST_DATA names raw files to use in place of the sample."""

import os
import shutil
from pathlib import Path

import duckdb
import pytest

import riskmart
from parity import differences
from support import SAMPLE, Warehouse

TASKS = ("practice_fusion_diabetes", "pharmacy_diabetes")
DATA = Path(os.environ.get("RISKMART_SPARK_TEST_DATA") or SAMPLE)
# On so few rows, the Java compiler's second pass costs more than it saves.
QUICK = {"JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"} if DATA == SAMPLE else {}
OWN_TABLES = """
{% macro own_tables() %}
    {% do run_query("create schema ehr") %}
    {% do run_query("create table ehr.pharmacy_patient_files as select 'a1' as patient_id, 'db' as source_file") %}
    {% do run_query(
        "create table ehr.pharmacy_fills as select *, 'db' as source_file from values "
        ~ "('a1', date '2015-03-01', 'metformin'), ('a1', date '2015-04-01', 'aspirin') "
        ~ "t(patient_id, dispensed_on, drug)"
    ) %}
    {% do run_query("create schema wrong") %}
    {% do run_query(
        "create table wrong.pharmacy_fills as select 1 as patient_id, '1/3/2015' as dispensed_on"
    ) %}
{% endmacro %}
"""


@pytest.fixture(scope="module")
def on_duckdb(tmp_path_factory):
    warehouse = Warehouse(DATA, tmp_path_factory.mktemp("duckdb") / "home")
    warehouse.json("build")
    return warehouse


@pytest.fixture(scope="module")
def on_spark(tmp_path_factory):
    folder = tmp_path_factory.mktemp("spark")
    warehouse = Warehouse(DATA, folder / "home", folder / "project")
    riskmart.init(warehouse.project)
    assert warehouse.json("build", "--target", "spark", **QUICK)["marts"] == str(marts_of(warehouse))
    assert not (warehouse.home / "riskmart.duckdb").exists()
    # Later tests run parts of the project, after which the marts no longer count as whole.
    shutil.copytree(marts_of(warehouse), folder / "whole")
    return warehouse


def marts_of(warehouse):
    return warehouse.home / "spark" / "marts.db"


def run_on_spark(warehouse, *arguments, **settings):
    return warehouse.dbt(*arguments, "--target", "spark", **QUICK, **settings)


def test_the_marts_equal_duckdb_s(on_duckdb, on_spark):
    assert differences(on_duckdb.home / "riskmart.duckdb", on_spark.home.parent / "whole") == {}


def test_the_comparison_sees_a_changed_value_and_a_lost_row(on_duckdb, on_spark, tmp_path):
    changed = shutil.copy(on_duckdb.home / "riskmart.duckdb", tmp_path)
    with duckdb.connect(changed) as database:
        database.execute("update marts.pharmacy_codes set value = value + 1e-6 where rowid = 0")
        database.execute("delete from marts.practice_fusion_patients where rowid = 0")
    found = differences(changed, on_spark.home.parent / "whole")
    assert found["pharmacy_codes"] == "1 rows: value"
    assert found["practice_fusion_patients"].startswith("1 rows: unpaired")


def test_a_model_of_spark_s_marts_scores_on_spark_as_duckdb_s_does_in_python(on_duckdb, on_spark):
    whole = on_spark.home.parent / "whole"
    for task in TASKS:
        on_duckdb.json("train", task)
        on_duckdb.json("score", task)
        on_spark.json("train", task, "--marts", whole)
        model = on_spark.project / "models" / "marts" / f"{task}_risk.sql"
        on_spark.json("export", task, "--format", "sql", "--marts", whole, "--output", model)
    done = run_on_spark(on_spark, "run", "--select", *(f"{task}_risk" for task in TASKS))
    assert done.returncode == 0, done.stdout
    for task in TASKS:
        [(rows, in_python, in_spark, gap)] = on_duckdb.rows(f"""
            select count(*), count(a.probability), count(b.probability), max(abs(a.probability - b.probability))
            from (from ml.scores where task = '{task}') as a
            full join read_parquet('{marts_of(on_spark)}/{task}_risk/*.parquet') as b
                on a.patient_id = b.patient_id and a.index_date is not distinct from b.index_date
        """)
        print(f"{task}: {rows:,} rows within {gap:.1e}")
        assert rows == in_python == in_spark > 0
        assert gap < 1e-5
    after_a_partial_run = on_spark.run("train", TASKS[0], "--marts", marts_of(on_spark))
    assert "whole, passing Spark build" in after_a_partial_run.stderr


def test_a_cluster_s_own_tables_are_read_only_with_the_declared_types(on_spark):
    (on_spark.project / "macros" / "own_tables_for_test.sql").write_text(OWN_TABLES)
    assert run_on_spark(on_spark, "run-operation", "own_tables").returncode == 0
    models = ("stg_pharmacy__files", "stg_pharmacy__fills", "stg_pharmacy__drugs", "int_pharmacy__products")
    done = run_on_spark(on_spark, "run", "--select", *models, "stg_pharmacy__patients", RISKMART_SPARK_SCHEMA="ehr")
    assert done.returncode == 0, done.stdout

    def rows(columns, table):
        return duckdb.sql(f"select distinct {columns} from '{on_spark.home}/spark/{table}/*.parquet' order by all")

    assert rows("drug", "intermediate.db/int_pharmacy__products").fetchall() == [("aspirin",), ("metformin",)]
    assert rows("patient_id, sex", "staging.db/stg_pharmacy__patients").fetchall() == [("A1", None)]
    assert rows("holds, rows_read", "staging.db/stg_pharmacy__files").fetchall() == [("fills", 2), ("patients", 1)]

    refused = run_on_spark(on_spark, "run", "--select", *models, RISKMART_SPARK_SCHEMA="wrong")
    assert refused.returncode
    assert "wrong.pharmacy_fills has dispensed_on as string. Cast it to date." in refused.stdout
