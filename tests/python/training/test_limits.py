import tracemalloc

import numpy as np
import pytest
from scipy import sparse

import riskmart
from riskmart.errors import TaskError
from riskmart.estimators.dense import DenseInputs
from riskmart.training import features


def test_a_matrix_too_large_to_make_dense_is_refused_before_it_is_made():
    codes = sparse.eye_array(100_000, format="csr", dtype=np.float32)
    tracemalloc.start()
    with pytest.raises(TaskError, match="100,000 rows by 100,000 columns is over the limit of 500,000,000 cells"):
        DenseInputs(min_patients=1).fit_transform(codes)
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak_bytes < 100e6


def test_too_many_levels_are_refused(warehouse, monkeypatch):
    monkeypatch.setattr(features, "MOST_CODES", 10)
    with pytest.raises(TaskError, match="nhanes_cvd has over 10 distinct codes and levels"):
        riskmart.train("nhanes_cvd")
