import pytest

import riskmart
from riskmart.errors import InputError
from riskmart.sources.xpt import read_xpt
from support import SAMPLE


def test_the_committed_nhanes_sample_is_what_the_command_writes(tmp_path):
    riskmart.sample(tmp_path)
    files = sorted(path.relative_to(SAMPLE) for path in SAMPLE.rglob("*.xpt"))
    assert files == sorted(path.relative_to(tmp_path) for path in tmp_path.rglob("*.xpt"))
    assert [file for file in files if not read_xpt(SAMPLE / file).equals(read_xpt(tmp_path / file))] == []


def test_real_files_are_never_written_over(tmp_path):
    (tmp_path / "nhanes").mkdir()
    (tmp_path / "nhanes/DEMO_H.xpt").write_text("real")
    with pytest.raises(InputError, match="not synthetic"):
        riskmart.sample(tmp_path)
    assert (tmp_path / "nhanes/DEMO_H.xpt").read_text() == "real"
