"""The macros as an analyst calls them, in a small dbt project."""

import shutil

import pytest

from support import PROJECT, SAMPLE, Warehouse

TABLES = "ref('patients'), ref('meds'), 'id', 'drug'"
MODELS = {
    "patients": "from (values (1, 1), (2, 1), (3, 0), (4, 0), (5, 0)) as t(id, ill)",
    "meds": """from (values (1, 'insulin', 2), (1, 'insulin', 3), (2, 'insulin', 1), (3, 'John''s wort', 4),
        (4, 'John''s wort', 6), (2, '007', 1), (3, '007', 1)) as t(id, drug, years)""",
    "chosen": f"{{{{ get_best_levels({TABLES}, 'ill', n_levels=2) }}}}",
    "added": f"{{{{ add_best_levels({TABLES}, 'ill', n_levels=2, fill='years', missing_fill=0) }}}}",
    "reused": f"{{{{ add_best_levels({TABLES}, levels=ref('chosen'), fill='years', missing_fill=0) }}}}",
    "listed": f"select * from ({{{{ add_best_levels({TABLES}, levels=['new', 'insulin'], fun='max') }}}})",
    "none_chosen": f"{{{{ add_best_levels({TABLES}, 'ill', min_obs=9, method='evidence') }}}}",
    "pivoted": "{{ pivot(ref('meds'), 'id', 'drug', fill='years', fun='avg', extra_cols=['new']) }}",
    "repeated": "{{ get_best_levels(ref('meds'), ref('meds'), 'id', 'drug', 'years') }}",
    "two_cases": """{{ pivot("(from (values (1, 'a'), (1, 'A')) as t(id, drug))", 'id', 'drug') }}""",
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = tmp_path_factory.mktemp("analyst")
    for folder in ("macros", "models"):
        (project / folder).mkdir()
    for name in ("macros/best_levels.sql", "profiles.yml"):
        shutil.copy(PROJECT / name, project / name)
    (project / "dbt_project.yml").write_text(
        "{name: analyst, profile: riskmart, flags: {send_anonymous_usage_stats: false}, models: {+materialized: table}}"
    )
    for name, sql in MODELS.items():
        (project / "models" / f"{name}.sql").write_text(sql)
    warehouse = Warehouse(SAMPLE, project / "home", project)
    return warehouse, warehouse.dbt("run").stdout


def test_macros_in_dbt(built):
    warehouse, log = built

    def table(name):
        return [row[0] for row in warehouse.built(f"describe {name}")], warehouse.built(f"from {name} order by 1")

    assert "ERROR=2" in log, log
    assert "Repeated: 1, 2, 3." in log
    assert "differ only in case" in log
    assert "No level of drug was chosen" in log
    assert warehouse.built("select level, rank, side, patients, outcome_mean from chosen order by rank") == [
        ("John's wort", 1, "negative", 2, 0),
        ("insulin", 2, "positive", 2, 1),
    ]
    assert table("added") == (
        ["id", "ill", "drug_John's wort", "drug_insulin"],
        [(1, 1, 0, 5), (2, 1, 0, 1), (3, 0, 4, 0), (4, 0, 6, 0), (5, 0, 0, 0)],
    )
    assert table("reused") == table("added")
    assert table("none_chosen") == table("patients")
    assert warehouse.built("select drug_insulin, drug_new from listed where id = 1") == [(1, None)]
    assert table("pivoted") == (
        ["id", "drug_007", "drug_John's wort", "drug_insulin", "drug_new"],
        [(1, None, None, 2.5, None), (2, 1, None, 1, None), (3, 1, 4, None, None), (4, None, 6, None, None)],
    )
