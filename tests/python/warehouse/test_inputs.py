import os

import pytest

from riskmart.warehouse.inputs import input_stamp


@pytest.fixture
def folder(tmp_path):
    files = {
        "project/dbt_project.yml": "{vars: {sources: [clinic]}, test-paths: [checks]}",
        "project/models/visits.sql": "select '{{ env_var(\"REGION\") }}'",
        "project/checks/sound.sql": "select 1",
        "data/Clinic/2020/visits.csv": "a\n1\n",
        "data/unrelated/notes.txt": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def stamp(folder):
    return input_stamp(folder / "project", folder / "data")


@pytest.mark.parametrize(
    ("name", "matters"),
    [
        ("data/Clinic/2020/new.csv", True),
        ("project/models/visits.sql", True),
        ("project/checks/sound.sql", True),
        ("project/profiles.yml", True),
        ("data/unrelated/notes.txt", False),
        ("project/README.md", False),
    ],
)
def test_files(folder, name, matters):
    before = stamp(folder)
    (folder / name).write_text("select 2")
    assert (stamp(folder) != before) == matters


def test_a_raw_file_replaced_by_one_of_the_same_size_and_date(folder):
    visits, before = folder / "data/Clinic/2020/visits.csv", stamp(folder)
    old = visits.stat()
    # The clock of a file system ticks coarsely.
    while visits.stat().st_ctime_ns == old.st_ctime_ns:
        visits.write_text("a\n2\n")
        os.utime(visits, ns=(old.st_atime_ns, old.st_mtime_ns))
    assert stamp(folder) != before


@pytest.mark.parametrize(
    ("variable", "matters"),
    [("RISKMART_INDEX_DATE", True), ("REGION", True), ("RISKMART_HOME", False), ("TERM", False)],
)
def test_settings(folder, monkeypatch, variable, matters):
    before = stamp(folder)
    monkeypatch.setenv(variable, "something else")
    assert (stamp(folder) != before) == matters


def test_what_cannot_be_read_has_no_stamp(folder):
    (folder / "data/Clinic/broken").symlink_to("nowhere")
    assert stamp(folder) is None
