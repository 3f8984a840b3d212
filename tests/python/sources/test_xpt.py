import numpy as np
import pandas as pd
import pyreadstat
import pytest

from riskmart.errors import InputError
from riskmart.sources.xpt import read_xpt

ROW_BYTES = 24


@pytest.fixture
def xpt(tmp_path):
    path = tmp_path / "GLU_H.xpt"
    table = pd.DataFrame({"SEQN": np.arange(1.0, 42), "WTSAF2YR": 0.0, "LBXGLU": [np.nan] + [99.5] * 40})
    pyreadstat.write_xport(table, path, file_format_version=5)
    return path


def test_zero_stays_zero_and_missing_stays_missing(xpt):
    rows = read_xpt(xpt).to_pylist()
    assert len(rows) == 41
    assert rows[:2] == [{"SEQN": 1, "WTSAF2YR": 0, "LBXGLU": None}, {"SEQN": 2, "WTSAF2YR": 0, "LBXGLU": 99.5}]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\r\n<!DOCTYPE html><html><title>Page Not Found</title>", "HTML page"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\n", "Git LFS pointer"),
        (b"", "empty"),
        (b"SEQN,LBXGLU\n1,99\n", "not a SAS transport"),
    ],
)
def test_other_things_named_xpt_are_refused(xpt, content, cause):
    xpt.write_bytes(content)
    with pytest.raises(InputError, match=f"GLU_H.xpt is .*{cause}"):
        read_xpt(xpt)


def test_every_cut_inside_a_row_or_the_header_is_refused(xpt):
    whole = xpt.read_bytes()
    rows_start = whole.index(b"HEADER RECORD*******OBS") + 80
    for length in range(40, len(whole), 8):
        # The build catches a cut between two rows, by comparing the cycle's files.
        if length > rows_start and length % 80 == 0 and (length - rows_start) % ROW_BYTES == 0:
            continue
        xpt.write_bytes(whole[:length])
        with pytest.raises(InputError, match=r"GLU_H\.xpt is cut short"):
            read_xpt(xpt)
