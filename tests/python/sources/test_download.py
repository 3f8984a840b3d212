"""The downloader, against a server of the test's own on the loopback address."""

import json
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pandas as pd
import pyreadstat
import pytest
from filelock import FileLock

import riskmart
from riskmart.errors import DownloadError
from riskmart.sources import fetch
from support import Warehouse

CYCLE = "2013-2014"
GLUCOSE = "/2013/DataFiles/GLU_H.xpt"
ERROR_PAGE = b"<!DOCTYPE html><html><title>Page Not Found</title></html>"
# Ten rows of one number fill a record, so only the announced length shows that these are missing.
WHOLE_ROWS = 80


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        site.asked[self.path] += 1
        fault = site.faults[self.path].pop(0) if site.faults.get(self.path) else site.usual_fault
        if fault == "silence":
            site.closing.wait(10)
            return
        body = {"page": ERROR_PAGE, "ragged": site.xpt[:-7], "empty": b""}.get(fault, site.xpt)
        self.send_response(fault if isinstance(fault, int) else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:-WHOLE_ROWS] if fault in ("cut", "stall") else body)
        if fault == "stall":
            site.closing.wait(10)

    def log_message(self, *arguments):
        pass


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    """Every test has the base URL set to it."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    pyreadstat.write_xport(pd.DataFrame({"SEQN": range(1, 41)}), tmp_path / "served", file_format_version=5)
    server.xpt = (tmp_path / "served").read_bytes()
    server.asked, server.faults, server.usual_fault, server.closing = Counter(), {}, None, threading.Event()
    server.url = f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    monkeypatch.setenv("RISKMART_NHANES_URL", server.url)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("RISKMART_DATA", raising=False)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(fetch, "FIRST_WAIT_SECONDS", 0)
    yield server
    server.closing.set()
    server.shutdown()
    server.server_close()


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data" / "nhanes" / CYCLE


def test_addresses_follow_cdc_s_pattern(site, folder):
    result = riskmart.download("nhanes", cycles=["1999-2000,2017-2020", "2021-2023"])
    expected = ["1999/DataFiles/LAB10AM", "2017/DataFiles/P_DEMO", "2021/DataFiles/BPXO_L"]
    assert {f"/{name}.xpt" for name in expected} <= site.asked.keys()
    assert {path.split("/")[1] for path in site.asked} == {"1999", "2017", "2021"}
    assert not [path for path in site.asked if "UCPREG" in path or "RXQ_DRUG" in path]
    assert result["downloaded"] == site.asked.total() == len(list(folder.parent.glob("*/*.xpt")))
    assert (folder.parent / "2017-2020" / "P_DEMO.xpt").read_bytes() == site.xpt


def test_every_name_asked_for_is_one_that_cdc_published(site, reference):
    riskmart.download()
    published = pd.read_csv(reference / "lookup" / "nhanes_files.csv")
    known = {f"/{row.cycle[:4]}/DataFiles/{row.file.split('.')[0]}.xpt" for row in published.itertuples()}
    assert {path.split("/")[1] for path in site.asked.keys() - known} == {"2015"}


def test_held_files_are_skipped_and_damaged_ones_replaced_where_they_lie(site, folder):
    mine = folder.parent / "mine"
    mine.mkdir(parents=True)
    (mine / "demo_h.XPT").write_bytes(site.xpt)
    pd.DataFrame({"SEQN": [1]}).to_parquet(mine / "BMX_H.parquet")
    (mine / "GLU_H.XPT").write_bytes(ERROR_PAGE)
    assert riskmart.download(cycles=CYCLE)["skipped"] == 2
    assert (mine / "GLU_H.XPT").read_bytes() == site.xpt
    assert not {"DEMO_H", "BMX_H", "GLU_H"} & {path.stem for path in folder.iterdir()}
    site.asked.clear()
    assert riskmart.download(cycles=CYCLE)["downloaded"] == 0
    assert not site.asked


def test_passing_faults_are_tried_again(site, folder):
    site.faults[GLUCOSE] = [503, 429, "cut", "ragged", "silence", "stall"]
    riskmart.download(cycles=CYCLE, retries=9, timeout=0.5)
    assert site.asked[GLUCOSE] == 7
    assert (folder / "GLU_H.xpt").read_bytes() == site.xpt


@pytest.mark.parametrize(
    ("fault", "cause", "tries"),
    [
        ("page", "an HTML page", 1),
        (404, "status 404", 1),
        (500, "status 500", 2),
        ("cut", "cut short", 2),
        ("ragged", "cut short", 2),
        ("empty", "empty", 2),
        ("stall", "timed out", 2),
    ],
)
def test_a_bad_answer_is_never_kept_and_the_rest_is(site, folder, fault, cause, tries):
    site.faults[GLUCOSE] = [fault] * tries
    with pytest.raises(DownloadError, match=rf"^1 of \d+ files.*\n.*GLU_H\.xpt: .*{cause}"):
        riskmart.download(cycles=CYCLE, retries=1, timeout=0.5)
    assert site.asked[GLUCOSE] == tries
    assert not list(folder.glob("*GLU*"))
    assert riskmart.download(cycles=CYCLE)["downloaded"] == 1


def test_a_server_that_is_down_is_soon_left_alone(site, tmp_path):
    site.usual_fault = 503
    with pytest.raises(DownloadError, match="status 503"):
        riskmart.download(retries=1)
    assert site.asked.total() == 4
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"source": "practice_fusion"}, "Only nhanes"),
        ({"cycles": ["2013"]}, "no cycle '2013'. Choose from: 1999-2000"),
        ({"cycles": []}, "no cycle"),
        ({"timeout": 0}, "--timeout"),
        ({"base_url": "/no/scheme"}, "must start with http"),
    ],
)
def test_a_bad_request_writes_nothing(site, tmp_path, request_, cause):
    with pytest.raises(DownloadError, match=cause):
        riskmart.download(**request_)
    assert not site.asked
    assert not (tmp_path / "data").exists()


def test_real_files_never_join_synthetic_ones(site, folder):
    folder.mkdir(parents=True)
    (folder.parent / "SYNTHETIC.txt").touch()
    with pytest.raises(DownloadError, match="holds synthetic"):
        riskmart.download()
    assert not site.asked


def test_two_downloads_never_share_a_folder(folder):
    folder.mkdir(parents=True)
    with FileLock(folder.parent / ".download.lock"), pytest.raises(DownloadError, match="Another download"):
        riskmart.download()


def test_the_command_takes_several_cycles_and_writes_to_the_data_folder(site, tmp_path):
    user = Warehouse(tmp_path / "raw", tmp_path / "home")
    done = user.run("download", "nhanes", "--cycles", CYCLE, "2015-2016", "--json", RISKMART_NHANES_URL=site.url)
    assert json.loads(done.stdout)["downloaded"] == site.asked.total()
    assert {path.parent.name for path in user.data.rglob("*.xpt")} == {CYCLE, "2015-2016"}
    assert f"File 1 of {site.asked.total()}: DEMO_H.xpt" in done.stderr
