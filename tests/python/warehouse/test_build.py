"""What does not publish leaves the last good warehouse as it was."""

import shutil

import pytest

from support import SAMPLE


@pytest.fixture
def unchanged(warehouse):
    files = [warehouse.home / "riskmart.duckdb", warehouse.home / "private/snapshot.duckdb"]
    before = [file.read_bytes() for file in files]
    yield warehouse
    assert [file.read_bytes() for file in files] == before


@pytest.fixture
def nhanes(unchanged, tmp_path):
    unchanged.data = tmp_path / "data"
    return shutil.copytree(SAMPLE / "nhanes", tmp_path / "data/nhanes")


def test_a_bad_file_gives_one_message(unchanged, nhanes):
    (nhanes / "2013-2014/BMX_H.xpt").write_text("<!DOCTYPE html><html>Page Not Found</html>")
    done = unchanged.run("build")
    assert done.returncode == 1
    assert done.stderr.count("BMX_H.xpt is an HTML page") == 1
    assert "Traceback" not in done.stderr + done.stdout


def test_a_missing_demo_and_files_cut_between_rows_are_named(unchanged, nhanes):
    (nhanes / "2013-2014/DEMO_H.xpt").unlink()
    hba1c = nhanes / "2017-2018/GHB_J.xpt"
    hba1c.write_bytes(hba1c.read_bytes()[:4000])
    done = unchanged.dbt("build", "--select", "+int_nhanes__problems", "--exclude-resource-type", "unit_test")
    assert done.returncode == 1
    assert "NHANES 2013-2014 has files but no DEMO_H.xpt" in done.stdout
    assert "GHB_J.xpt is cut short" in done.stdout


def test_a_mistyped_folder_is_named(unchanged, tmp_path):
    done = unchanged.run("build", RISKMART_DATA=str(tmp_path / "nowhere"))
    assert done.returncode == 1
    assert done.stderr.startswith(f"Error: There is no folder {tmp_path / 'nowhere'}.")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["run", "--select", "tasks"], "only `dbt build` publishes"),
        (["build", "--select", "subgroups"], "only a part of the project"),
        (["build", "--select", "subgroups", "--empty"], "the build did not read all the rows"),
    ],
)
def test_a_partial_command_says_that_it_did_not_publish(unchanged, arguments, reason):
    done = unchanged.dbt(*arguments)
    assert done.returncode == 0, done.stdout
    assert f"Not published: {reason}" in done.stdout
