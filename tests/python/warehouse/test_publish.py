import duckdb
import pytest

import riskmart
from riskmart.errors import WarehouseError
from support import analyst, rebuild

MARK = "update marts.subgroups set condition = 'marked'"
IS_MARKED = "select bool_and(condition = 'marked') from marts.subgroups"


def test_a_reader_keeps_the_old_build_until_reopening(warehouse):
    with analyst(warehouse, read_only=True) as ask:
        assert rebuild(warehouse, MARK).startswith("Published")
        assert ask(IS_MARKED) == "[(False,)]"
        assert warehouse.rows(IS_MARKED) == [(True,)]


def test_a_writer_delays_the_update_and_keeps_their_table_even_when_killed(warehouse):
    with analyst(warehouse, read_only=False) as ask:
        ask("create table marts.mine as select 42 as answer")
        assert "held open for writing" in rebuild(warehouse, MARK)
        assert riskmart.query(IS_MARKED).iloc[0, 0]
        assert ask(IS_MARKED) == "[(False,)]"
    assert riskmart.query("from marts.mine").answer.tolist() == [42]
    assert warehouse.rows(IS_MARKED) == [(True,)]


def test_a_writer_in_this_very_process_is_noticed(warehouse):
    with duckdb.connect(warehouse.home / "riskmart.duckdb") as connection:
        assert "held open for writing" in rebuild(warehouse, MARK)
        assert riskmart.query(IS_MARKED).iloc[0, 0]
        connection.execute("create table notes as select 1")
    assert len(riskmart.query("from notes")) == 1


def test_a_mart_that_left_the_project_leaves_the_warehouse(warehouse):
    rebuild(warehouse, MARK, marts=["sources"])
    assert warehouse.rows("select table_name from duckdb_tables() where schema_name = 'marts'") == [("sources",)]


@pytest.mark.parametrize(
    ("change", "cause"), [("is_synthetic = true", "only a synthetic sample"), ("patients = 0", "has none")]
)
def test_real_data_is_not_lost_unless_asked(warehouse, monkeypatch, change, cause):
    rebuild(
        warehouse, "update marts.sources set is_synthetic = false; insert into marts.sources values ('b', 1, false)"
    )
    change = f"{MARK}; update marts.sources set {change} where source = 'nhanes'"
    with pytest.raises(WarehouseError, match=f"holds real nhanes data, and .* {cause}"):
        rebuild(warehouse, change)
    assert warehouse.rows(IS_MARKED) == [(False,)]
    monkeypatch.setenv("RISKMART_REPLACE", "1")
    rebuild(warehouse, change)
    assert warehouse.rows(IS_MARKED) == [(True,)]


def test_a_folder_with_no_source_is_refused(warehouse):
    with pytest.raises(WarehouseError, match="holds no source"):
        rebuild(warehouse, "update marts.sources set patients = 0")


def test_queries_cannot_write(warehouse):
    with pytest.raises(WarehouseError, match="read-only"):
        riskmart.query("drop table marts.labels")
