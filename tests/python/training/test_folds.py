import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from riskmart.errors import TaskError
from riskmart.training.folds import assign_folds


@settings(derandomize=True, max_examples=30, deadline=None)
@given(seed=st.integers(0, 1000), count=st.integers(2, 6), group_count=st.integers(6, 60))
def test_a_group_is_never_split_and_row_order_does_not_matter(seed, count, group_count):
    random = np.random.default_rng(seed)
    groups, labels = pd.Series(random.integers(group_count, size=400)).astype(str), random.integers(2, size=400)
    folds = assign_folds(labels, groups, count, seed)
    assert pd.Series(folds).groupby(groups).nunique().max() == 1
    assert set(folds) == set(range(count))
    assert (assign_folds(labels[::-1], groups[::-1], count, seed) == folds[::-1]).all()


def test_single_patients_are_stratified():
    labels = np.repeat([1, 0], [15, 85])
    assert np.bincount(assign_folds(labels, pd.Series(range(100)), 5, 0), labels).tolist() == [3] * 5


def test_too_few_groups_are_refused():
    with pytest.raises(TaskError, match="5 folds need 5 groups, and there are 2"):
        assign_folds(np.tile([0, 1], 20), pd.Series(["a"] * 20 + ["b"] * 20), 5, 0)
