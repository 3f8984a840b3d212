import pytest

import riskmart
from riskmart.errors import InputError, OutputError
from riskmart.settings import project_folder
from support import PROJECT, SAMPLE, Warehouse


def test_the_named_project_comes_first_then_the_current_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("RISKMART_PROJECT", raising=False)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "dbt_project.yml").write_text("name: someone_else_s")
    assert project_folder() == PROJECT.resolve()
    riskmart.init("here")
    riskmart.init("named")
    monkeypatch.chdir("here")
    assert project_folder() == tmp_path / "here"
    monkeypatch.setenv("RISKMART_PROJECT", "../named")
    assert project_folder() == tmp_path / "named"
    monkeypatch.setenv("RISKMART_PROJECT", "../nmaed")
    with pytest.raises(InputError, match="nmaed is not a riskmart project"):
        project_folder()


def test_a_copy_overwrites_nothing(tmp_path):
    (tmp_path / "profiles.yml").write_text("mine")
    with pytest.raises(OutputError, match=r"already has profiles\.yml"):
        riskmart.init(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_project_that_moved_reads_its_own_seeds(tmp_path):
    user = Warehouse(SAMPLE, tmp_path / "home", tmp_path / "before")
    riskmart.init(user.project)
    assert user.dbt("parse", PWD=str(user.project)).returncode == 0
    user.project = user.project.rename(tmp_path / "after")
    done = user.dbt("seed", "-s", "leak_rules", PWD=str(user.project))
    assert done.returncode == 0, done.stdout
