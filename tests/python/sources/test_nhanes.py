import shutil

import duckdb
import pytest

from riskmart.errors import InputError, RiskmartError
from riskmart.sources import nhanes
from riskmart.sources.cache import Cache
from riskmart.sources.xpt import read_xpt
from support import PROJECT, SAMPLE

FILES = [SAMPLE / "nhanes" / "2013-2014" / f"{name}_H.xpt" for name in ("GHB", "RXQ_RX")]


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data/nhanes/2013-2014").mkdir(parents=True)
    for file in FILES:
        shutil.copy(file, tmp_path / "data/nhanes/2013-2014")
    return tmp_path / "data"


def read(data):
    return nhanes.read_cells(data, "nhanes", PROJECT, Cache(data.parent / "cache"))


def cells(data):
    return duckdb.read_parquet([str(path) for path in read(data)]).order("all").fetchall()


def test_a_flat_folder_of_lower_case_parquet_copies_reads_the_same(data, tmp_path):
    flat = tmp_path / "flat" / "NHANES"
    flat.mkdir(parents=True)
    shutil.copy(FILES[0], flat / "ghb_h.XPT")
    read_xpt(FILES[1]).to_pandas().rename(columns=str.lower).to_parquet(flat / "rxq_rx_h.parquet")
    (flat / "._ghb_h.XPT").write_text("a resource fork")
    assert cells(flat.parent) == cells(data)
    assert ("RXQ_RX_H", "RXDDRUG", "METFORMIN") in {(file, name, text) for file, _, name, _, text in cells(data)}


def test_only_a_changed_file_is_parsed_again(data):
    before = {path: path.stat().st_mtime_ns for path in read(data)}
    shutil.copy(SAMPLE / "nhanes/2017-2018/GHB_J.xpt", data / "nhanes/2013-2014/GHB_H.xpt")
    changed, unchanged = read(data)
    assert changed not in before
    assert unchanged.stat().st_mtime_ns == before[unchanged]


def test_two_files_for_one_table_are_both_named(data):
    shutil.copy(FILES[0], data / "nhanes/ghb_h.xpt")
    with pytest.raises(InputError, match=r"two files for GHB_H: .*GHB_H\.xpt and .*ghb_h\.xpt"):
        read(data)


def test_parsing_in_other_processes_gives_the_same_cells_and_errors(data, monkeypatch):
    expected = cells(data)
    shutil.rmtree(data.parent / "cache")
    monkeypatch.setattr(nhanes, "PARALLEL_BYTES", 1)
    assert cells(data) == expected
    (data / "nhanes/BMX_H.xpt").write_text("<html>")
    with pytest.raises(RiskmartError, match=r"BMX_H\.xpt is an HTML page"):
        read(data)
