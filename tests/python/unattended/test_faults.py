"""After each fault the marts, champion and scores are whole, the cause is named, and the next run succeeds."""

import json
import multiprocessing
import os
import random
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress

import duckdb
import pytest

import riskmart
from riskmart.errors import RunError, WarehouseError
from riskmart.settings import Home
from riskmart.unattended import job
from riskmart.unattended.rule import Rule
from riskmart.warehouse.publish import publish_build
from support import BIN, SAMPLE, analyst, quick_recipe, rebuild

TASK = "nhanes_cvd"
KILLS = int(os.environ.get("RISKMART_TEST_KILLS", "4"))
ANYTHING_GOES = {"min_cases": 2, "log_loss_margin": 9, "calibration_margin": 9}


@pytest.fixture(scope="module")
def in_service(sample_warehouse, tmp_path_factory):
    own = sample_warehouse.copy_to(tmp_path_factory.mktemp("service"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RISKMART_HOME", str(own.home))
        riskmart.train(TASK, recipe=quick_recipe(own.home / "mine.yml"))
        riskmart.score(TASK)
    # The champion then finds each copy's own recipe.
    own.home = own.home.rename(own.home.with_name("moved"))
    return own


@pytest.fixture
def warehouse(in_service, tmp_path, monkeypatch):
    own = in_service.copy_to(tmp_path)
    monkeypatch.setenv("RISKMART_DATA", str(own.data))
    monkeypatch.setenv("RISKMART_HOME", str(own.home))
    return own


def state(warehouse):
    """What analysts see, having checked that it is whole and agrees with the stored runs."""
    [(rows, scored)] = warehouse.rows(f"""
        select count(*), count(probability) from marts.labels left join ml.scores using (task, patient_id)
        join marts.nhanes_patients using (patient_id) where task = '{TASK}'
    """)
    assert rows == scored > 500
    [(champion,)] = warehouse.rows(f"select run_id from ml.runs where is_champion and task = '{TASK}'")
    [(scorer, total)] = warehouse.rows(
        f"select run_id, fsum(probability) from ml.scores where task = '{TASK}' group by 1"
    )
    assert all((warehouse.home / "runs" / run / "model.skops").exists() for run in (champion, scorer))
    return champion, scorer, round(total, 6)


def succeeds(warehouse, **options):
    summary = riskmart.refresh(**options)
    assert (summary["exit_code"], summary["is_warehouse_current"]) == (0, True), summary
    assert state(warehouse)[:2] == (summary["tasks"][0]["champion"],) * 2
    return summary["tasks"][0]


def start(warehouse, *arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([BIN / "riskmart", *arguments], env=warehouse.environment(), **pipes)


def damage(path, where=0.5):
    content = bytearray(path.read_bytes())
    at = int(len(content) * where)
    content[at : at + 64] = bytes(byte ^ 0xFF for byte in content[at : at + 64])
    path.write_bytes(content)


def kill_at_random(function, arguments, before_each):
    """Lets one call finish, to time it, and then kills one in each of KILLS equal parts of that time."""
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload(["riskmart.unattended.challenge"])
    chance, duration = random.Random(KILLS), None
    for part in range(KILLS + 1):
        before_each(part)
        process = processes.Process(target=function, args=arguments)
        process.start()
        began = time.monotonic()
        process.join(duration and duration * (part - chance.random()) / KILLS)
        duration = duration or time.monotonic() - began
        process.kill()
        process.join()
        assert process.exitcode in (0, -9)
        yield


def test_killed_while_training_promoting_and_scoring(warehouse):
    def change_recipe(part):
        quick_recipe(warehouse.home / "mine.yml", strength=0.006 + part / 10_000)

    for _ in kill_at_random(job.refresh, (Home(warehouse.home), Rule(**ANYTHING_GOES), False), change_recipe):
        state(warehouse)
    champion = succeeds(warehouse, **ANYTHING_GOES)["champion"]
    record = json.loads((warehouse.home / "runs" / champion / "run.json").read_text())
    assert f"{0.006 + KILLS / 10_000:.4f}".rstrip("0") in str(record["recipe_settings"])


def test_killed_while_publishing(warehouse):
    home, before = Home(warehouse.home), state(warehouse)
    marts = [name for (name,) in warehouse.built("select table_name from duckdb_tables() where schema_name = 'marts'")]
    marks = "select description from marts.feature_catalog union select definition from marts.tasks"

    def mark(part):
        with duckdb.connect(home.build_file) as connection:
            connection.execute(f"update marts.feature_catalog set description = {part}")
            connection.execute(f"update marts.tasks set definition = {part}")

    for _ in kill_at_random(publish_build, (home, marts, SAMPLE), mark):
        assert state(warehouse) == before
        assert len(warehouse.rows(marks)) == 1
    publish_build(home, marts, SAMPLE)
    assert warehouse.rows(marks) == [(str(KILLS),)]
    assert not list(warehouse.home.rglob(".*draft*"))


def test_killed_while_building_then_moved_and_refreshed_twice_at_once(warehouse, monkeypatch):
    """Several faults share this test because its last step is a whole build."""
    before = state(warehouse)
    with start(warehouse, "refresh", "--rebuild") as killed:
        next(line for line in killed.stderr if line.startswith("Step"))
        time.sleep(random.Random(0).random())
        killed.kill()
    assert state(warehouse) == before
    warehouse.home = warehouse.home.rename(warehouse.home.with_name("it's moved [1]"))
    monkeypatch.setenv("RISKMART_HOME", str(warehouse.home))
    home = Home(warehouse.home)
    for private_file in (home.build_file, home.snapshot):
        damage(private_file, where=0)

    with analyst(warehouse, read_only=True) as ask:
        refreshes = [start(warehouse, "refresh", "--json") for _ in range(2)]
        summaries, messages = zip(*(refresh.communicate() for refresh in refreshes), strict=True)
        assert ask("select count(*) from ml.runs") == "[(1,)]"
    assert [refresh.returncode for refresh in refreshes] == [0, 0], messages
    assert sorted(json.loads(summary)["build"] for summary in summaries) == ["built", "unchanged"]
    assert "Waiting for another refresh" in "".join(messages)
    assert state(warehouse) == before


def test_a_failing_data_test(warehouse, tmp_path):
    before = state(warehouse)
    project = tmp_path / "project"
    riskmart.init(project)
    # The rest of the project would only take time.
    for part in ("models", "tests/sql"):
        shutil.rmtree(project / part)
        (project / part).mkdir()
    for seed in (project / "seeds").iterdir():
        if seed.name != "task_definitions.csv":
            shutil.rmtree(seed) if seed.is_dir() else seed.unlink()
    (project / "tests/sql/no_tasks_allowed.sql").write_text("select * from {{ ref('task_definitions') }}")
    done = warehouse.run("refresh", "--json", RISKMART_PROJECT=str(project))
    assert done.returncode == 1
    assert "no_tasks_allowed" in json.loads(done.stdout)["error"]
    assert state(warehouse) == before
    succeeds(warehouse)


@contextmanager
def small_disk(folder, size):
    folder.mkdir()
    try:
        subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={size}", "tmpfs", folder], check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("mounting a small file system needs root on Linux")
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


def test_a_full_disk(warehouse, tmp_path, monkeypatch):
    with small_disk(tmp_path / "disk", "200m") as disk:
        warehouse = warehouse.copy_to(disk)
        monkeypatch.setenv("RISKMART_HOME", str(warehouse.home))
        before = state(warehouse)
        quick_recipe(warehouse.home / "mine.yml", strength=0.006)
        with suppress(OSError), (disk / "filler").open("wb") as filler:
            while True:
                filler.write(bytes(4096))

        summary = riskmart.refresh(**ANYTHING_GOES)
        assert summary["exit_code"] in (1, 3)
        assert summary["tasks"][0]["error"].startswith("The disk is full")
        with pytest.raises(OSError, match="No space left"):
            publish_build(Home(warehouse.home), [], SAMPLE)
        done = warehouse.run("build")
        assert (done.returncode, done.stderr.count("The disk is full")) == (1, 1), done.stderr
        assert "Traceback" not in done.stderr
        assert state(warehouse) == before
        assert len(riskmart.runs()) == 1

        (disk / "filler").unlink()
        assert succeeds(warehouse, **ANYTHING_GOES)["outcome"] == "promoted"


@pytest.mark.parametrize("read_only", [True, False])
def test_an_analyst_holds_the_warehouse_throughout(warehouse, read_only, capsys):
    champion = state(warehouse)[0]
    quick_recipe(warehouse.home / "mine.yml", strength=0.006)
    with analyst(warehouse, read_only) as ask:
        if not read_only:
            ask("create table notes as select 42")
        summary = riskmart.refresh(**ANYTHING_GOES)
        assert (summary["exit_code"], summary["is_warehouse_current"]) == (0, read_only)
        assert ("held open for writing" in capsys.readouterr().err) != read_only
        assert ask("select distinct run_id from ml.scores") == str([(champion,)])
    assert succeeds(warehouse, **ANYTHING_GOES)["champion"] == summary["tasks"][0]["challenger"]
    assert read_only or warehouse.rows("from notes") == [(42,)]


@pytest.mark.parametrize("name", ["model.skops", "predictions.parquet"])
def test_a_damaged_champion_is_named_and_then_trained_again(warehouse, name):
    champion, _, total = before = state(warehouse)
    damage(warehouse.home / "runs" / champion / name, where=0.999 if "parquet" in name else 0.5)
    with pytest.raises(RunError, match=f"{name} is damaged"):
        riskmart.score(TASK)
    assert state(warehouse) == before
    healed = succeeds(warehouse)
    assert (healed["outcome"], state(warehouse)[2]) == ("promoted", pytest.approx(total))
    assert name in healed["reason"]


def test_a_damaged_record_stops_only_its_own_task(warehouse):
    champion = state(warehouse)[0]
    (warehouse.home / "runs" / champion / "run.json").write_text("{")
    riskmart.train("nhanes_prediabetes", recipe=str(warehouse.home / "mine.yml"))
    summary = riskmart.refresh()
    damaged, other = summary["tasks"]
    assert (summary["exit_code"], other["error"]) == (3, None)
    assert "run.json is damaged" in damaged["error"]
    assert len(warehouse.rows("select distinct task from ml.scores")) == 2
    assert riskmart.train(TASK, recipe=str(warehouse.home / "mine.yml"))["is_champion"]


def test_a_damaged_warehouse_file_is_set_aside_and_made_again(warehouse):
    succeeds(warehouse)
    damage(warehouse.home / "riskmart.duckdb", where=0)
    succeeds(warehouse)
    assert len(list(warehouse.home.glob("damaged-*.duckdb"))) == 1


def test_a_mistyped_data_folder(warehouse, monkeypatch):
    before = state(warehouse)
    monkeypatch.setenv("RISKMART_DATA", f"{SAMPLE}e")
    summary = riskmart.refresh()
    assert (summary["exit_code"], summary["tasks"]) == (1, [])
    assert "Set RISKMART_DATA" in summary["error"]
    assert state(warehouse) == before
    monkeypatch.setenv("RISKMART_DATA", str(SAMPLE))
    succeeds(warehouse)


@pytest.mark.parametrize("is_snapshot_lost", [False, True])
def test_a_forgotten_data_folder_does_not_put_the_sample_over_real_data(warehouse, is_snapshot_lost):
    rebuild(warehouse, "update marts.sources set is_synthetic = false")
    before = state(warehouse)
    if is_snapshot_lost:
        damage(Home(warehouse.home).snapshot, where=0)
    with pytest.raises(WarehouseError, match=r"only a synthetic sample\. Check RISKMART_DATA"):
        rebuild(warehouse, "update marts.sources set is_synthetic = true")
    assert state(warehouse) == before
    assert warehouse.rows("select distinct is_synthetic from marts.sources") == [(False,)]
    assert rebuild(warehouse, "update marts.sources set is_synthetic = false").startswith("Published")
